import type { Bench } from '../common/bench.ts';
import { printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { scorePiles } from '../common/piles.ts';

export const about = 'How well To sort piles up photos whose folders are their subjects';

export async function run({ folder, features }: Bench): Promise<void> {
  await using library = await indexedLibrary(folder, features);
  const labelOf = new Map(library.photos.map(({ id, label }) => [id, label]));
  const labels = [...labelOf.values()];
  const found = await library.engine.call('piles.find', {});
  const piles = found.piles.map(({ ids }) => ids.map((id) => labelOf.get(id) as string));

  // The settings were chosen by the scores of every other class, from the first.
  const all = [...new Set(labels)].sort();
  const sets = {
    'Used for tuning': all.filter((_, index) => index % 2 === 0),
    'Held out': all.filter((_, index) => index % 2 === 1),
    All: all,
  };
  const pages = found.piles.flatMap(({ kind, ids }) => (kind ? ids : [])).length;
  printTable(
    `${piles.length} piles of ${labels.length} photos, by ${found.features} features; ${pages} taken for screenshots or documents`,
    Object.entries(sets).map(([name, classes]) => ({ Classes: name, ...scorePiles(labels, piles, classes) })),
  );
}
