import type { Engine } from '../../src/main/engine/engine.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { median, millisecondsOf, percentile, printTable } from '../common/figures.ts';
import { largeLibrary } from '../common/largeLibrary.ts';
import { indexedLibrary } from '../common/libraries.ts';

export const about = 'completions key by key, chips and filters, in a large library with many tags and places';
export const onlyByName = true;

const CITIES = [
  { lat: 41.9, lon: 12.49 },
  { lat: 48.86, lon: 2.35 },
  { lat: 40.75, lon: -73.99 },
];
const TOWNS = 300;
const TAGS = 1000;
const SYLLABLES = 'an be ca do el fi ga ho is ju ka lo ma ne or pa ro sa ti vi'.split(' ');
const QUERIES = [
  'Rome May 2014',
  'Anna beach',
  'videos 2023',
  '5 stars',
  'New York since 2019 untagged',
  'canon roll 3',
];

/** Two thirds of the photos get a place. A fifth show Anna, a tenth a beach, and each has about one more tag. */
async function mark(engine: Engine, size: number, seed: number): Promise<void> {
  const random = seededRandom(seed);
  const ids = Array.from({ length: size }, (_, index) => index + 1);
  const some = (share: number) =>
    Array.from({ length: Math.ceil(size * share) }, () => 1 + Math.floor(random() * size));
  for (let town = 0; town < TOWNS; town++) {
    const gps = { lat: 45 + 8 * random(), lon: 2 + 20 * random() };
    await engine.call('photos.correct', { ids: some(0.6 / TOWNS), gps });
  }
  for (const gps of CITIES) await engine.call('photos.correct', { ids: some(0.15), gps });
  for (let tag = 0; tag < TAGS; tag++)
    await engine.call('tags.add', { ids: some(1 / TAGS), tag: sample(SYLLABLES, 3, random).join('') });
  await engine.call('photos.rate', { ids: some(0.1), rating: 5 });
  await engine.call('tags.add', { ids: sample(ids, size / 5, random), tag: 'People/Anna' });
  await engine.call('tags.add', { ids: sample(ids, size / 10, random), tag: 'Beach' });
}

export async function run({ folder, seed, sizes }: Bench): Promise<void> {
  await using source = await indexedLibrary(folder, 'classic');
  for (const size of sizes) {
    // The seed is its own, since other benchmarks must not meet these marks.
    await using large = largeLibrary(source, { size, seed: seed + TAGS, kinds: {} });
    const { engine } = large;
    if (!(await engine.call('tags.list', {})).some(({ name }) => name === 'Beach')) await mark(engine, size, seed);
    await engine.call('photos.layout', { filter: { text: 'warm' } });
    // Nothing that was counted before an edit is used after it.
    const edit = (favourite: boolean) => engine.call('photos.favourite', { ids: [1], favourite });
    const forget = () => edit(true).then(() => edit(false));

    const rows = [];
    for (const text of QUERIES) {
      await forget();
      const [keys, start] = [[] as number[], process.cpuUsage()];
      for (let length = 1; length <= text.length; length++)
        keys.push(
          await millisecondsOf(() => engine.call('filters.complete', { filter: { text: text.slice(0, length) } })),
        );
      const { user, system } = process.cpuUsage(start);
      await forget();
      rows.push({
        Typed: text,
        'A key, median': median(keys),
        'A key, slowest': percentile(keys, 1),
        'A key, processor': (user + system) / 1000 / keys.length,
        'The photos': await millisecondsOf(() => engine.call('photos.layout', { filter: { text } })),
        'Enter, after an edit': await millisecondsOf(() => engine.call('filters.interpret', { filter: { text } })),
      });
    }
    printTable(`The search box among ${size.toLocaleString('en')} photos, in milliseconds`, rows);

    const filters = [
      { untagged: true },
      { hasPlace: true },
      { screenshot: true },
      { label: 'Red' },
      { shape: 'portrait' },
    ] as const;
    const times = [];
    for (const filter of filters)
      times.push({
        Filter: JSON.stringify(filter),
        ms: await millisecondsOf(() => engine.call('photos.layout', { filter })),
      });
    times.push({
      Filter: 'The lists of cameras and lenses',
      ms: await millisecondsOf(() => engine.call('filters.choices', {})),
    });
    printTable('Filters', times);
  }
}
