import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { mean, printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { asExamples } from '../common/retrieval.ts';
import { ANSWERED, FIRST_TAGGED, teachTag } from '../common/teaching.ts';

export const about = `A tag that learns from ${FIRST_TAGGED} photos and ${ANSWERED} answers; --queries is the trials for each class`;

const RANDOM_SIZES = [5, 10, 30, 100, 300];

export async function run({ folder, seed, features = 'classic', queries = 4 }: Bench): Promise<void> {
  await using library = await indexedLibrary(folder, features);
  const { engine, photos } = library;
  const random = seededRandom(seed);
  const classes = [...Map.groupBy(photos, ({ label }) => label).values()].filter(({ length }) => length > FIRST_TAGGED);

  const rows = [];
  for (const [half, Classes] of ['Even, which the settings were chosen on', 'Odd, held out'].entries()) {
    const trials: Record<string, number>[] = [];
    for (const members of classes.filter((_, index) => index % 2 === half)) {
      const right = new Set(members.map(({ id }) => id));
      for (let trial = 0; trial < queries; trial++) {
        await using tag = await teachTag(engine, asExamples(sample(members, FIRST_TAGGED, random)), right, features);
        const first = await tag.score();
        await tag.answer();
        const { precision, recall } = await tag.score();
        trials.push({
          'Precision at first': first.precision,
          'Recall at first': first.recall,
          Precision: precision,
          Recall: recall,
        });
      }
    }
    const means = Object.keys(trials[0] ?? {}).map((name) => [name, mean(trials.map((trial) => trial[name]))]);
    rows.push({ Classes, ...Object.fromEntries(means) });
  }
  printTable(`${classes.length} classes, with ${features} features`, rows);

  const unrelated: Record<string, number> = {};
  for (const size of RANDOM_SIZES.filter((size) => size < photos.length)) {
    const silent: number[] = [];
    for (let trial = 0; trial < 5 * queries; trial++) {
      await using tag = await teachTag(engine, asExamples(sample(photos, size, random)), new Set(), features);
      silent.push(Number((await engine.call('suggestions.forTag', { tagId: tag.tagId, features })).good === 0));
    }
    unrelated[`${size} photos`] = mean(silent);
  }
  printTable('Tags of random photos: the share that has no good suggestion', [unrelated]);
}
