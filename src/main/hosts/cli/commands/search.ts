import { type Command, Option } from '@commander-js/extra-typings';
import type { Client } from '../../../../shared/contract/index.ts';
import { featureSets } from '../../../../shared/contract/query.ts';
import { deltas, presets } from '../../../../shared/contract/regions.ts';
import type { Search } from '../../../../shared/contract/searches.ts';
import { metrics, qualities } from '../../../../shared/contract/similar.ts';
import { TesseraError } from '../../../../shared/errors.ts';
import { MAX_TOP } from '../../../../shared/limits.ts';
import type { CommandContext } from '../context.ts';
import { parseImage, sourceOf, toExamples } from '../examples.ts';
import { filteredCommand, toFilter } from '../filters.ts';
import { findSavedSearch, named } from '../lookup.ts';
import { changeReport } from '../reports.ts';
import { searchReport } from '../results.ts';
import { table } from '../terminal.ts';
import { absolutePath, integerFrom, many, manyOf, numberFrom, parseQuadrants, parseRect } from '../values.ts';

const IMAGE_HELP = `
An image may lie outside the library. photo.jpg@0.1,0.2,0.5,0.4 stands for a
rectangle of it, and photo.jpg@00,01 for quadrants.`;

const topOption = () => new Option('--top <n>', 'how many results').argParser(integerFrom(1, MAX_TOP)).default(20);

export const rankedCommand = (program: Command, name: string) =>
  filteredCommand(program, name).addOption(topOption()).option('--save <name>', 'also keep it as a saved search');

export const searchCommand = (program: Command, name: string) =>
  rankedCommand(program, name).addOption(
    new Option('--features <set>', 'by default the best that is indexed').choices(featureSets),
  );

const exampleCommand = (program: Command, name: string) =>
  searchCommand(program, name)
    .addOption(new Option('--metric <name>', 'how the examples are weighed').choices(metrics))
    .option('--off <qualities>', `what to ignore: ${qualities.join(', ')}`, manyOf(qualities))
    .option('--subject <share>', 'from 0, same look, to 1, same subject', numberFrom(0, 1))
    .addHelpText('after', IMAGE_HELP);

const regionCommand = (program: Command, name: string) =>
  searchCommand(program, name)
    .argument('<image>', 'a picture, in the library or outside it', absolutePath)
    .addOption(new Option('--preset <name>', "a published method in place of Tessera's own").choices(presets))
    .addOption(new Option('--delta <name>', "replaces the preset's δ").choices(deltas));

type SearchOptions = ReturnType<ReturnType<typeof rankedCommand>['opts']>;

export async function runSearch(engine: Client, search: Search, options: SearchOptions, showsWeights = false) {
  const filter = await toFilter(engine, options);
  const report = await searchReport(engine, { search, filter, top: options.top, showsWeights });
  if (options.save !== undefined) {
    const earlier = named(await engine.call('searches.list', {}), options.save, ({ name }) => name);
    if (earlier) throw new TesseraError('conflict', `A search named "${earlier.name}" is already saved.`);
    await engine.call('searches.save', { name: options.save, search, filter });
  }
  return report;
}

function addExampleCommands(program: Command, { answer }: CommandContext): void {
  exampleCommand(program, 'similar')
    .description('find photos like an image')
    .argument('<image>', 'the example', parseImage)
    .action(
      answer(async (engine, image, options) => {
        const { metric, features, off, subject } = options;
        const query = { like: await toExamples(engine, [image]), metric, features, off, subject };
        return runSearch(engine, { kind: 'examples', query }, options);
      }),
    );

  exampleCommand(program, 'search')
    .description('find more like these, less like those')
    .optionsGroup('Examples:')
    .option('--like <images...>', 'more like these', many(parseImage))
    .option('--unlike <images...>', 'less like these', many(parseImage))
    .option('--neutral <images...>', 'not sure about these', many(parseImage))
    .option('--like-phrase <words>', 'more like this description (needs the words model)', many(String))
    .option('--unlike-phrase <words>', 'less like this description', many(String))
    .option('--neutral-phrase <words>', 'not sure about this description', many(String))
    .action(
      answer(async (engine, options) => {
        if (!options.like && !options.likePhrase) {
          throw new TesseraError('no-positive', 'A search needs at least one positive example: give --like IMAGE.');
        }
        const { metric, features, off, subject } = options;
        const like = await toExamples(engine, options.like, options.likePhrase);
        const unlike = await toExamples(engine, options.unlike, options.unlikePhrase);
        const neutral = await toExamples(engine, options.neutral, options.neutralPhrase);
        const query = { like, unlike, neutral, metric, features, off, subject };
        return runSearch(engine, { kind: 'examples', query }, options, true);
      }),
    );
}

function addSpatialCommands(program: Command, { answer }: CommandContext): void {
  type Options = ReturnType<ReturnType<typeof regionCommand>['opts']>;
  const method = async (engine: Client, image: string, { preset, delta, features }: Options) => ({
    source: await sourceOf(engine, image),
    preset,
    delta,
    features,
  });

  regionCommand(program, 'layout')
    .description('find photos laid out like an image')
    .option('--radius <distance>', 'only photos within this distance', numberFrom(0, Infinity))
    .action(
      answer(async (engine, image, options) => {
        const query = { ...(await method(engine, image, options)), radius: options.radius };
        return runSearch(engine, { kind: 'layout', query }, options);
      }),
    );

  regionCommand(program, 'pattern')
    .description('find photos that show a region of an image')
    .option('--quadrants <list>', 'quadrants with weights, as 00=0.9,01=0.1; a weight defaults to 1', parseQuadrants)
    .addOption(new Option('--rect <x,y,w,h>', 'a rectangle, in fractions').argParser(parseRect).conflicts('quadrants'))
    .option('--anywhere', 'at any place and size, not only in the same place')
    .action(
      answer(async (engine, image, options) => {
        const { quadrants, rect, anywhere } = options;
        const region = quadrants ? { quadrants } : rect && { rect };
        if (!region) throw new TesseraError('invalid-input', 'Choose a region with --quadrants or --rect.');
        const query = { ...(await method(engine, image, options)), region, anywhere };
        return runSearch(engine, { kind: 'pattern', query }, options);
      }),
    );

  regionCommand(program, 'subimage')
    .description('find photos that contain an image, such as a crop')
    .action(
      answer(async (engine, image, options) =>
        runSearch(engine, { kind: 'subimage', query: await method(engine, image, options) }, options),
      ),
    );
}

function addSavedCommands(program: Command, { answer }: CommandContext): void {
  const saved = program.command('saved').description('list, run and delete saved searches');
  saved
    .command('list')
    .description('list them; any search saves one with --save NAME')
    .action(
      answer(async (engine) => {
        const searches = (await engine.call('searches.list', {})).map(({ name, search }) => ({
          name,
          kind: search.kind,
        }));
        return { json: { searches }, lines: () => table(searches.map(({ name, kind }) => [name, kind])) };
      }),
    );
  saved
    .command('run <name>')
    .description('run one on the library as it is now')
    .addOption(topOption())
    .action(
      answer(async (engine, name, { top }) =>
        searchReport(engine, { ...(await findSavedSearch(engine, name)), top, showsWeights: true }),
      ),
    );
  saved
    .command('delete <name>')
    .description('delete one')
    .action(
      answer(async (engine, name) => {
        const { id } = await findSavedSearch(engine, name);
        return changeReport(await engine.call('searches.delete', { id }));
      }),
    );
}

export function addSearchCommands(program: Command, context: CommandContext): void {
  addExampleCommands(program, context);
  addSpatialCommands(program, context);
  addSavedCommands(program, context);
}
