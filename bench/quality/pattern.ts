import type { Bench } from '../common/bench.ts';
import { printTable } from '../common/figures.ts';
import { libraryWithPatterns, scorePatterns } from '../common/regions.ts';

export const about = 'How well a tile pasted into five photos is found, in place and anywhere';

export async function run(bench: Bench): Promise<void> {
  await using library = await libraryWithPatterns(bench, bench.queries ?? 100);
  const { engine, patterns, photos } = library;
  const rows = [];
  for (const [tiles, some] of Object.entries({ All: patterns, 'Not blank': patterns.filter(({ blank }) => !blank) })) {
    const { inPlace, recall } = await scorePatterns(engine, some, { features: bench.features });
    rows.push({ Tiles: tiles, Count: some.length, 'In place: first': inPlace, 'Anywhere: recall@10': recall });
  }
  printTable(`Pasted patterns, sought among ${photos.length} photos`, rows);
}
