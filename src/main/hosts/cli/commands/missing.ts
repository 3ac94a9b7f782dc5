import type { Command } from '@commander-js/extra-typings';
import type { Client } from '../../../../shared/contract/index.ts';
import { TesseraError } from '../../../../shared/errors.ts';
import type { CommandContext } from '../context.ts';
import { findPhotos } from '../lookup.ts';
import { changeReport } from '../reports.ts';
import { table } from '../terminal.ts';
import { absolutePath, many } from '../values.ts';

/** For each path, the photos that were last seen there, the latest first. */
async function findMissing(engine: Client, paths: string[]): Promise<number[][]> {
  const byPath = Map.groupBy(await engine.call('missing.list', {}), ({ path }) => path);
  return paths.map((path) => {
    const found = byPath.get(path);
    if (!found)
      throw new TesseraError('not-found', `${path} is not among the missing photos. "tessera missing" lists them.`);
    return found.map(({ id }) => id);
  });
}

export function addMissingCommands(program: Command, { answer }: CommandContext): void {
  const missing = program.command('missing').description('list, relink and forget photos whose files have gone');
  missing
    .command('list', { isDefault: true })
    .description('list them, with the marks that wait')
    .action(
      answer(async (engine) => {
        const photos = (await engine.call('missing.list', {})).map(
          ({ path, trashed, rating, favourite, tags, albums }) => ({
            ...{ path, trashed },
            ...{ rating, favourite, tags, albums },
          }),
        );
        const rows = photos.map(({ path, trashed, rating, tags, albums }) => [
          trashed ? `${path} (trashed)` : path,
          '★'.repeat(Math.max(0, rating)),
          [...tags, ...albums].join(', '),
        ]);
        return { json: { photos }, lines: () => (rows.length > 0 ? table(rows) : ['Nothing is missing']) };
      }),
    );
  missing
    .command('relink')
    .description('give its marks to a photo of the library')
    .argument('<missing>', 'where it was last seen', absolutePath)
    .argument('<photo>', 'the photo that it has become', absolutePath)
    .action(
      answer(async (engine, from, to) => {
        const [[[id]], [photoId]] = [await findMissing(engine, [from]), await findPhotos(engine, [to])];
        return changeReport(await engine.call('missing.relink', { id, photoId }));
      }),
    );
  missing
    .command('forget')
    .description('drop their marks')
    .argument('<missing...>', 'where they were last seen', many(absolutePath))
    .action(
      answer(async (engine, paths) =>
        changeReport(await engine.call('missing.forget', { ids: (await findMissing(engine, paths)).flat() })),
      ),
    );
}
