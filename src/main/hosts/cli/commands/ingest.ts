import type { Command } from '@commander-js/extra-typings';
import { describeOtherFiles } from '../../../../shared/otherFiles.ts';
import { counted, countedItems } from '../../../../shared/plural.ts';
import type { CommandContext } from '../context.ts';
import { withProgress } from '../progress.ts';
import { failureLines } from '../reports.ts';
import { runTask } from '../tasks.ts';
import { warn } from '../terminal.ts';
import { absolutePath, many } from '../values.ts';

export function addIngestCommand(program: Command, { answer }: CommandContext): void {
  program
    .command('ingest')
    .description('copy what is new on a card into dated folders, verifying each file')
    .argument('<source>', 'a card or folder, which is never changed', absolutePath)
    .requiredOption('--to <folder>', 'where to; it joins the library', absolutePath)
    .option('--pattern <pattern>', 'the folders below it (default: "{year}/{date}")')
    .option('--rename <pattern>', 'new names for the files, such as "{date} {n}"')
    .option('--tag <name>', 'tag the photos; may be repeated', many(String))
    .option('--second-copy <folder>', 'copy them here too', absolutePath)
    .action(
      answer(async (engine, source, { tag: tags, ...choices }) => {
        const outcome = await runTask(engine, 'ingest.run', { source, tags, ...choices });
        const { written, imported, videos, skipped, otherFiles, failures, interruption, warning, cancelled } = outcome;
        if (warning) warn(warning);
        if (!cancelled) {
          const indexing = withProgress(engine, () => engine.call('index.run', { features: 'classic' }));
          // A full disk stops indexing too, and the answer must still say what was copied.
          await (interruption ? indexing.catch(() => {}) : indexing);
        }
        const leftOut = skipped > 0 ? `, and left out ${counted(skipped, 'file')} that the library has` : '';
        return {
          json: { written, skipped, failures, ...(cancelled && { cancelled }) },
          lines: () => [
            ...written,
            ...failureLines(failures.filter(({ reason }) => reason !== interruption)),
            `Imported ${countedItems(imported, videos)}${leftOut}`,
            ...[describeOtherFiles(otherFiles), interruption].filter((line) => line !== undefined),
          ],
          failure: failures.length > 0 ? 'Not everything was imported. Keep the source.' : undefined,
        };
      }),
    );
}
