import type { Command } from '@commander-js/extra-typings';
import type { Filed } from '../../../../shared/contract/filing.ts';
import type { Client } from '../../../../shared/contract/index.ts';
import { TesseraError } from '../../../../shared/errors.ts';
import { realPathOfExistingPart } from '../../../disk/realPath.ts';
import type { CommandContext, Report } from '../context.ts';
import { findFolder, findPhotos } from '../lookup.ts';
import { changeReport, failureLines } from '../reports.ts';
import { runTask } from '../tasks.ts';
import { table } from '../terminal.ts';
import { absolutePath, photosArgument } from '../values.ts';

const filedReport = (filed: Filed): Report => ({
  json: { changed: filed.changed, failures: filed.failures },
  lines: () => [...changeReport(filed).lines(), ...failureLines(filed.failures)],
});

async function previewReport(engine: Client, ids: number[], pattern: string): Promise<Report> {
  const { problem, rows, failures } = await engine.call('filing.preview', { ids, pattern, limit: ids.length });
  if (problem) throw new TesseraError('invalid-input', problem);
  const names = rows.map(({ from, to }) => ({ from, to }));
  return {
    json: { names, failures },
    lines: () => [...table(names.map(({ from, to }) => [from, '→', to])), ...failureLines(failures)],
  };
}

export function addFilingCommands(program: Command, { answer }: CommandContext): void {
  program
    .command('rename')
    .description('rename photos with their RAWs, movies and sidecars, never overwriting')
    .argument('<pattern>', 'without the extension: text with {date}, {time}, {name}, {n}, {year}, {month} and {day}')
    .addArgument(photosArgument())
    .option('--preview', 'only show the new names')
    .action(
      answer(async (engine, pattern, paths, { preview }) => {
        const ids = await findPhotos(engine, paths);
        if (preview) return previewReport(engine, ids, pattern);
        return filedReport(await runTask(engine, 'filing.rename', { ids, pattern }));
      }),
    );

  program
    .command('move')
    .description('move photos with their RAWs, movies and sidecars, never overwriting')
    .argument('<folder>', 'in a watched folder; it is made if need be', absolutePath)
    .addArgument(photosArgument())
    .action(
      answer(async (engine, path, paths) => {
        const ids = await findPhotos(engine, paths);
        const { folder, subpath } = await findFolder(engine, path).catch(() =>
          findFolder(engine, realPathOfExistingPart(path)),
        );
        return filedReport(await runTask(engine, 'filing.move', { ids, to: { id: folder.id, subpath } }));
      }),
    );

  program
    .command('put-back')
    .description('undo the last renaming or move of photos')
    .action(answer(async (engine) => filedReport(await runTask(engine, 'filing.putBack', {}))));
}
