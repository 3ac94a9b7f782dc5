import type { Bench } from '../common/bench.ts';
import { printTable } from '../common/figures.ts';
import { libraryWithPatterns, scorePatterns } from '../common/regions.ts';

export const about = 'How well a tile pasted into five photos is found, in place and anywhere';

export async function run(bench: Bench): Promise<void> {
  await using library = await libraryWithPatterns(bench, bench.queries ?? 100);
  const { engine, patterns, photos } = library;
  const { inPlace, recall } = await scorePatterns(engine, patterns, { features: bench.features });
  printTable(`${patterns.length} pasted patterns, sought among ${photos.length} photos`, [
    { 'In place: first': inPlace, 'Anywhere: recall@10': recall },
  ]);
}
