import type { Command } from '@commander-js/extra-typings';
import { TesseraError } from '../../../../shared/errors.ts';
import { counted } from '../../../../shared/plural.ts';
import type { CommandContext } from '../context.ts';
import { pathsOf } from '../lookup.ts';
import { changeReport } from '../reports.ts';
import { table } from '../terminal.ts';
import { integerFrom } from '../values.ts';

const NOBODY = 'No faces have been found. "tessera model install faces", then "tessera index", looks for them.';

export function addPeopleCommands(program: Command, { answer, wantsJson }: CommandContext): void {
  const people = program.command('people').description('list and name the people whose faces were found');
  people
    .command('list', { isDefault: true })
    .description('list them, by how often they appear')
    .option('--hidden', 'list those who are hidden instead')
    .action(
      answer(async (engine, { hidden }) => {
        const found = await engine.call('people.list', { hidden });
        const faces = wantsJson() ? await engine.call('people.faces', { ids: found.map(({ id }) => id) }) : [];
        const shown = [...found.map(({ cover }) => cover), ...faces];
        const paths = await pathsOf(engine, [...new Set(shown.map(({ photoId }) => photoId))]);
        const facesOf = Map.groupBy(faces, ({ personId }) => personId);
        const people = found.map(({ id, name }) => ({
          id,
          name,
          faces: facesOf
            .get(id)
            ?.map(({ photoId, rect, at }) => ({ path: paths.get(photoId), rect, at: at ?? undefined })),
        }));
        const rows = () =>
          found.map(({ id, name, photos, cover }) => [
            `${id}`,
            name ?? '(no name)',
            counted(photos),
            paths.get(cover.photoId) ?? '',
          ]);
        return {
          json: { people },
          lines: () => (found.length > 0 ? table(rows()) : [hidden ? 'Nobody is hidden' : NOBODY]),
        };
      }),
    );
  people
    .command('name')
    .description('name a person; naming two alike merges them')
    .argument('<id>', 'from "tessera people list"', integerFrom(1, Number.MAX_SAFE_INTEGER))
    .argument('<name>')
    .action(answer(async (engine, id, name) => changeReport(await engine.call('people.name', { id, name }))));
  people
    .command('forget')
    .description('delete all face data and the faces model; tags stay')
    .option('--yes', 'confirm, since it cannot be undone')
    .action(
      answer(async (engine, { yes }) => {
        if (!yes) throw new TesseraError('invalid-input', 'This cannot be undone. Add --yes to delete all face data.');
        await engine.call('people.forget', {});
        return { json: { forgotten: true }, lines: () => ['All face data is deleted.'] };
      }),
    );
}
