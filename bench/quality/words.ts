import { basename } from 'node:path';
import { openEngine } from '../../src/main/engine/engine.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { type Bench, cacheFolder } from '../common/bench.ts';
import { mean, printTable } from '../common/figures.ts';

export const about = 'How well the name of each folder finds its photos (downloads the words model, 815 MB)';
export const onlyByName = true;

export async function run({ folder, seed, queries = Infinity }: Bench): Promise<void> {
  // A library with models of its own, or every other benchmark would wait for this one's model too.
  const engine = openEngine({ libraryFolder: cacheFolder('words', folder), mode: 'once' });
  await using _closing = { [Symbol.asyncDispose]: () => engine.close() };
  await engine.call('models.install', { model: 'words', from: process.env.TESSERA_WORDS_MODEL });
  await engine.call('folders.add', { path: folder });
  await engine.call('index.run', {});
  const photos = await engine.call('photos.details', { ids: (await engine.call('photos.layout', {})).ids });

  const rows = [];
  const classes = [...Map.groupBy(photos, (photo) => photo.folder.subpath)].filter(([label]) => label !== '');
  classes.sort(([a], [b]) => (a < b ? -1 : 1));
  for (const [label, members] of sample(classes, queries, seededRandom(seed))) {
    const phrase = basename(label).replaceAll('_', ' ');
    const { matches } = await engine.call('search.examples', { query: { like: [{ phrase }] }, top: members.length });
    const isRight = matches.map(({ id }) => Number(members.some((member) => member.id === id)));
    rows.push({ Phrase: phrase, 'First is right': isRight[0], 'R-precision': mean(isRight) });
  }
  rows.sort((a, b) => a['R-precision'] - b['R-precision']);
  printTable(`${rows.length} phrases among ${photos.length} photos: the five worst, and the mean of all`, [
    ...rows.slice(0, 5),
    {
      Phrase: 'Mean',
      'First is right': mean(rows.map((row) => row['First is right'])),
      'R-precision': mean(rows.map((row) => row['R-precision'])),
    },
  ]);
}
