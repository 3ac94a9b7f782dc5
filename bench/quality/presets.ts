import { presets } from '../../src/shared/contract/regions.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { mean, printTable } from '../common/figures.ts';
import { importCrops, libraryWithPatterns, scoreCrops, scorePatterns } from '../common/regions.ts';

export const about = 'The presets of the Δ-distance beside the default, on layout, pattern and sub-image search';

const SCORED = 20;

export async function run(bench: Bench): Promise<void> {
  const { seed, features, queries = 100 } = bench;
  await using library = await libraryWithPatterns(bench, queries);
  const { engine, originals, patterns, unpasted } = library;
  const labels = new Map(originals.map(({ id, label }) => [id, label]));
  const examples = sample(originals, 3 * queries, seededRandom(seed));
  const crops = await importCrops(engine, originals, queries, seed);

  const rows = [];
  for (const preset of [undefined, ...presets]) {
    const precisions = [];
    for (const { id, label } of examples) {
      const { matches } = await engine.call('search.layout', {
        query: { source: { photoId: id }, preset },
        filter: unpasted,
        top: SCORED,
      });
      precisions.push(matches.filter((match) => labels.get(match.id) === label).length / SCORED);
    }
    const { inPlace, recall } = await scorePatterns(engine, patterns, { preset, features });
    const { first } = await scoreCrops(engine, crops, { preset, features }, unpasted);
    rows.push({
      Preset: preset ?? '(default)',
      [`Layout: P@${SCORED}`]: mean(precisions),
      'Pattern in place: first': inPlace,
      'Pattern anywhere: recall@10': recall,
      'Crop: source first': first,
    });
  }
  printTable(`The presets, on ${originals.length} photos`, rows);
}
