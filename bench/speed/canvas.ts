import { MOSAIC } from '../../src/main/modules/regions/describers.ts';
import type { Search } from '../../src/shared/contract/searches.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { quantisers, randomColour, samplePixels, sketchOf } from '../common/canvas.ts';
import { medianMilliseconds, printTable } from '../common/figures.ts';
import { largeLibrary } from '../common/largeLibrary.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { anywhere } from '../common/regions.ts';
import { perturbMosaic } from './spatial.ts';

export const about = 'Search by colour, by sketch and by two placed parts in a large library';

export async function run({ folder, seed, sizes, features, queries = 30 }: Bench): Promise<void> {
  await using source = await indexedLibrary(folder, features);
  const random = seededRandom(seed);
  const photos = sample(source.photos, queries, random);
  const colours = (count: number): Search => ({
    kind: 'colour',
    query: { colours: Array.from({ length: count }, () => ({ colour: randomColour(random) })) },
  });
  // A large library starts with the real photos, in order.
  const partAt = (x: number) => ({
    source: { photoId: 1 + Math.floor(random() * source.photos.length) },
    rect: anywhere(0.4, 0.5, random),
    at: [x, 0.25, 0.4, 0.5] as [number, number, number, number],
  });
  const pixels = await Promise.all(photos.map(({ path }) => samplePixels(path)));
  const searches: Record<string, Search[]> = {
    'One colour': photos.map(() => colours(1)),
    'Five colours': photos.map(() => colours(5)),
    Sketch: pixels.map((rgb) => ({
      kind: 'canvas',
      query: { parts: [sketchOf(rgb, random, Object.values(quantisers)[0])] },
    })),
    'Two placed parts': photos.map(() => ({ kind: 'canvas', query: { parts: [partAt(0.05), partAt(0.55)] } })),
  };

  for (const size of sizes) {
    await using large = largeLibrary(source, { size, seed, kinds: { [MOSAIC]: perturbMosaic } });
    const rows = [];
    for (const [name, some] of Object.entries(searches)) {
      const time = ({ kind, query }: Search) => large.engine.call(`search.${kind}`, { query } as never);
      rows.push({ Search: name, 'Median ms': await medianMilliseconds(some, time) });
    }
    printTable(`Search by colour and canvas among ${size.toLocaleString('en')} photos`, rows);
  }
}
