import type { Bench } from '../common/bench.ts';
import { printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { importCrops, scoreCrops } from '../common/regions.ts';

export const about = 'How often a free crop finds the photo that it came from';

export async function run({ folder, seed, features, queries = 300 }: Bench): Promise<void> {
  await using library = await indexedLibrary(folder, features);
  const crops = await importCrops(library.engine, library.photos, queries, seed);
  const { first, inTen, intersectionOverUnion } = await scoreCrops(library.engine, crops, { features });
  printTable(`${crops.length} crops, sought among ${library.photos.length} photos`, [
    { 'Source first': first, 'In the first 10': inTen, 'Median overlap of the rectangle': intersectionOverUnion },
  ]);
}
