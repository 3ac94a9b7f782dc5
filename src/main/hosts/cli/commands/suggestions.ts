import { type Command, Option } from '@commander-js/extra-typings';
import { featureSets } from '../../../../shared/contract/query.ts';
import { MAX_TOP } from '../../../../shared/limits.ts';
import type { CommandContext } from '../context.ts';
import { filteredCommand, toFilter } from '../filters.ts';
import { findPhotos, findTag, pathsOf } from '../lookup.ts';
import { changeReport } from '../reports.ts';
import { resultsReport } from '../results.ts';
import { integerFrom, photosArgument } from '../values.ts';

const UNSURE_SHOWN = 20;

export function addSuggestionCommands(tag: Command, { answer }: CommandContext): void {
  filteredCommand(tag, 'suggest')
    .description('find photos that probably deserve a tag')
    .argument('<name>', 'a tag that some photos have')
    .option('--top <n>', 'how many results (default: the good ones, and 20 more)', integerFrom(1, MAX_TOP))
    .addOption(new Option('--features <set>', 'by default the best that is indexed').choices(featureSets))
    .action(
      answer(async (engine, name, options) => {
        const [{ id }, filter] = [await findTag(engine, name), await toFilter(engine, options)];
        const { top, features } = options;
        const suggestions = await engine.call('suggestions.forTag', { tagId: id, filter, top, features });
        const report = await resultsReport(engine, suggestions);
        const ids = suggestions.unsure.map(({ id }) => id);
        const paths = await pathsOf(engine, ids);
        const unsure = ids.flatMap((id) => paths.get(id) ?? []);
        const heading = ['', 'Most worth an answer, by "tag add" or "tag reject"'];
        return {
          json: { ...(report.json as object), unsure },
          lines: () => [...report.lines(), ...(unsure.length > 0 ? heading : []), ...unsure.slice(0, UNSURE_SHOWN)],
        };
      }),
    );
  tag
    .command('reject')
    .description('say that photos do not deserve a tag, which comes off any that has it')
    .argument('<name>')
    .addArgument(photosArgument())
    .action(
      answer(async (engine, name, paths) => {
        const [{ id }, no] = [await findTag(engine, name), await findPhotos(engine, paths)];
        return changeReport(await engine.call('suggestions.answer', { tagId: id, no }));
      }),
    );
}
