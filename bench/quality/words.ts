import { basename } from 'node:path';
import { openEngine } from '../../src/main/engine/engine.ts';
import type { Filter } from '../../src/shared/contract/browse.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { type Bench, cacheFolder } from '../common/bench.ts';
import { halvesOf, withoutPhotos } from '../common/classes.ts';
import { mean, printTable } from '../common/figures.ts';

export const about =
  'How well the name of each folder finds its photos, and other phrases none (downloads the words model, 815 MB)';
export const onlyByName = true;

/** Things that no class of `themes` shows. None of these was used to choose settings. */
const LACKING = `a submarine; a koala; a bowling alley; a fire extinguisher; a violin; a dentist; a parking meter; a squirrel;
  a graduation ceremony; a sewing machine; an igloo; a golf course; a stethoscope; a peacock; a supermarket aisle;
  a skyscraper at night; a puppy in a basket; a calculator; a hockey game; a windmill; a polar bear; a swimming pool;
  a microscope; a jigsaw puzzle; a bulldozer; a snail; a passport; a trampoline; a gorilla; a lightning storm;
  a mobile phone; a cactus; children on a swing; a tank; a campfire; a spreadsheet; a kite; a cow; a backpack; an astronaut`;

export async function run({ folder, seed, queries = Infinity }: Bench): Promise<void> {
  // A library with models of its own, or every other benchmark would wait for this one's model too.
  const engine = openEngine({ libraryFolder: cacheFolder('words', folder), mode: 'once' });
  await using _closing = { [Symbol.asyncDispose]: () => engine.close() };
  await engine.call('models.install', { model: 'words', from: process.env.TESSERA_WORDS_MODEL });
  await engine.call('folders.add', { path: folder });
  await engine.call('index.run', {});
  const details = await engine.call('photos.details', { ids: (await engine.call('photos.layout', {})).ids });
  const photos = details.map((photo) => ({ ...photo, label: photo.folder.subpath }));
  const search = (phrase: string, filter?: Filter) =>
    engine.call('search.examples', { query: { like: [{ phrase }] }, filter, top: photos.length });

  const rows = [];
  for (const [Classes, classes] of Object.entries(halvesOf(photos.filter(({ label }) => label !== '')))) {
    const trials: Record<string, number>[] = [];
    for (const members of sample(classes, queries, seededRandom(seed))) {
      const phrase = basename(members[0].label).replaceAll('_', ' ');
      const { matches, good } = await search(phrase);
      const rightIn = (count: number) =>
        matches.slice(0, count).filter(({ id }) => members.some((member) => member.id === id)).length;
      await using others = await withoutPhotos(engine, photos, members);
      trials.push({
        'First is right': rightIn(1),
        'R-precision': rightIn(members.length) / members.length,
        'F1 of the good': (2 * rightIn(good)) / (good + members.length),
        'None good without the class': Number((await search(phrase, others.filter)).good === 0),
      });
    }
    const means = Object.keys(trials[0] ?? {}).map((name) => [name, mean(trials.map((trial) => trial[name]))]);
    rows.push({ Classes, Phrases: trials.length, ...Object.fromEntries(means) });
  }
  printTable(`The names of classes, among ${photos.length} photos`, rows);

  const lacking = LACKING.split(/;\s+/);
  const found: string[] = [];
  for (const phrase of lacking) if ((await search(phrase)).good > 0) found.push(phrase);
  printTable('Things that the library lacks', [
    { Phrases: lacking.length, 'None good': 1 - found.length / lacking.length, 'The others': found.join(', ') },
  ]);
}
