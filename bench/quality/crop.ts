import type { Bench } from '../common/bench.ts';
import { printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { type CropKind, importCrops, scoreCrops } from '../common/regions.ts';

export const about = 'How often a free crop finds the photo that it came from';

const SMALL: CropKind = { sides: [0.12, 0.2] };
const KINDS: Record<string, CropKind> = {
  '30 to 80% a side': {},
  Grey: { grey: true },
  '12 to 20% a side': SMALL,
  'Small and grey': { ...SMALL, grey: true },
  'Small, and of no photo': { ...SMALL, turned: true },
};

export async function run({ folder, seed, features, queries = 300 }: Bench): Promise<void> {
  await using library = await indexedLibrary(folder, features);
  const rows = [];
  for (const [name, kind] of Object.entries(KINDS)) {
    const crops = await importCrops(library.engine, library.photos, queries, seed, kind);
    const score = await scoreCrops(library.engine, crops, { features });
    rows.push({
      Crops: name,
      'Source first': score.first,
      'In the first 10': score.inTen,
      Confirmed: score.confirmed,
      'Only others confirmed': score.wronglyConfirmed,
      'Median overlap of the rectangle': score.intersectionOverUnion,
    });
  }
  printTable(`${queries} crops of each kind, sought among ${library.photos.length} photos`, rows);
}
