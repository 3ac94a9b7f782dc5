import { Argument, type Command } from '@commander-js/extra-typings';
import { BACKUP_REASON_LABELS } from '../../../../shared/backupReasons.ts';
import type { Backup, ImportConflict } from '../../../../shared/contract/backups.ts';
import { counted } from '../../../../shared/plural.ts';
import type { CommandContext, Report } from '../context.ts';
import { findPhotos } from '../lookup.ts';
import { failureLines, indexAndReport, statusReport } from '../reports.ts';
import { runTask } from '../tasks.ts';
import { table } from '../terminal.ts';
import { absolutePath, many } from '../values.ts';
import { addCopyCommands } from './copy.ts';

const SWITCHES = { 'write-sidecars': 'writeSidecars', 'pair-raw-with-jpeg': 'pairRawWithJpeg' } as const;
const switchNames = Object.keys(SWITCHES) as (keyof typeof SWITCHES)[];

const conflictLine = ({ path, mark, library, file, kept }: ImportConflict) =>
  `${path}: ${mark} ${library} in the library and ${file} in the file; kept the ${kept}’s`;

const backupsReport = (backups: Backup[]): Report => ({
  json: { backups },
  lines: () => table(backups.map(({ name, madeAt, reason }) => [name, madeAt, BACKUP_REASON_LABELS[reason]])),
});

export function addDataCommands(program: Command, context: CommandContext): void {
  const { answer } = context;
  program
    .command('sidecars')
    .description('write ratings and tags to XMP sidecars')
    .argument('[photos...]', 'by default, all that have any', many(absolutePath))
    .action(
      answer(async (engine, paths) => {
        const json = await runTask(engine, 'sidecars.write', {
          ids: paths?.length ? await findPhotos(engine, paths) : undefined,
        });
        return {
          json,
          lines: () => [
            `Wrote ${counted(json.written, 'sidecar')}`,
            ...failureLines([...json.failures, ...json.conflicts]),
          ],
        };
      }),
    );

  program
    .command('export')
    .description('write all your ratings, tags, albums and searches to a JSON file')
    .argument('<file>', 'a new file', absolutePath)
    .action(
      answer(async (engine, path) => {
        const json = await engine.call('data.export', { path });
        return { json, lines: () => [`Wrote your data on ${counted(json.photos)} to ${path}`] };
      }),
    );
  program
    .command('import')
    .description('merge such a file into the library')
    .argument('<file>', 'written by "tessera export"', absolutePath)
    .action(
      answer(async (engine, path) => {
        const { changed, label, unmatched, conflicts } = await engine.call('data.import', { path });
        const leftOut =
          unmatched > 0
            ? [`Not in this library: ${counted(unmatched)}. "tessera missing" lists the marks that wait for them.`]
            : [];
        return {
          json: { changed, unmatched, conflicts },
          lines: () => [label, ...leftOut, ...conflicts.map(conflictLine)],
        };
      }),
    );

  addCopyCommands(program, context);

  const backup = program.command('backup').description('make, list and restore backups');
  backup
    .command('list')
    .description('list them, last made first')
    .action(answer(async (engine) => backupsReport(await engine.call('backups.list', {}))));
  backup
    .command('make')
    .description('back up now')
    .action(answer(async (engine) => backupsReport(await engine.call('backups.make', {}))));
  backup
    .command('restore <name>')
    .description('put the library back as it was then')
    .action(
      answer(async (engine, name) => {
        await engine.call('backups.restore', { name });
        return indexAndReport(engine, 'classic');
      }),
    );
  backup
    .command('decline')
    .description('after damage, go on with an empty library')
    .action(
      answer(async (engine) => {
        await engine.call('recovery.dismiss', {});
        return statusReport(engine);
      }),
    );

  program
    .command('set')
    .description('switch a setting on or off')
    .addArgument(new Argument('<setting>', 'the setting').choices(switchNames))
    .addArgument(new Argument('<value>', 'its value').choices(['on', 'off'] as const))
    .action(
      answer(async (engine, name, value) => {
        const { writeSidecars, pairRawWithJpeg } = await engine.call('settings.set', {
          [SWITCHES[name]]: value === 'on',
        });
        return { json: { writeSidecars, pairRawWithJpeg }, lines: () => [`${name} is ${value}`] };
      }),
    );
}
