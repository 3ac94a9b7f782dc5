import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { quantisers, samplePixels, sketchOf } from '../common/canvas.ts';
import { mean, median, printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';

export const about = 'How often a coarse sketch finds the photo that it was made from';

export async function run({ folder, seed, features, queries = 300 }: Bench): Promise<void> {
  await using library = await indexedLibrary(folder, features);
  const random = seededRandom(seed);
  const rows = [];
  for (const [levels, quantise] of Object.entries(quantisers)) {
    const found = [];
    for (const photo of sample(library.photos, queries, random)) {
      const parts = [sketchOf(await samplePixels(photo.path), random, quantise)];
      const { matches, good } = await library.engine.call('search.canvas', { query: { parts } });
      found.push({ rank: matches.findIndex(({ id }) => id === photo.id), good });
    }
    rows.push({
      'Levels of each channel': levels,
      'Source first': mean(found.map(({ rank }) => Number(rank === 0))),
      'In the first 10': mean(found.map(({ rank }) => Number(rank >= 0 && rank < 10))),
      'Above the divider': mean(found.map(({ rank, good }) => Number(rank >= 0 && rank < good))),
      'Median of good matches': median(found.map(({ good }) => good)),
    });
  }
  printTable(`Sketches, sought among ${library.photos.length} photos`, rows);
}
