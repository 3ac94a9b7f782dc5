import type { ExamplesQuery } from '../../src/shared/contract/similar.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { halvesOf, withoutPhotos } from '../common/classes.ts';
import { mean, printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { asExamples, judgeOf, score } from '../common/retrieval.ts';

export const about = 'What lies above the divider, and whether anything does when a class is left out';

export async function run({ folder, seed, features = 'classic', queries = 300 }: Bench): Promise<void> {
  await using library = await indexedLibrary(folder, features);
  const { engine, photos } = library;
  const judge = judgeOf(library);
  const rows = [];
  for (const [Classes, classes] of Object.entries(halvesOf(photos))) {
    for (const examples of [1, 4]) {
      const random = seededRandom(seed);
      const answerable = classes.filter(({ length }) => length > examples);
      const firsts = new Set(sample(answerable.flat(), queries, random));
      const trials = [];
      for (const members of answerable) {
        await using others = await withoutPhotos(engine, photos, members);
        for (const first of members.filter((photo) => firsts.has(photo))) {
          const rest = members.filter((photo) => photo !== first);
          const like = [first, ...sample(rest, examples - 1, random)];
          const query: ExamplesQuery = { like: asExamples(like), features };
          const judged = await judge(first, query);
          const lacking = await engine.call('search.examples', { query, filter: others.filter });
          trials.push({ ...score(judged, like), hasGood: judged.good > 0, hasGoodWithout: lacking.good > 0 });
        }
      }
      if (trials.length === 0) continue;
      rows.push({
        Classes,
        Examples: examples,
        Precision: mean(trials.filter(({ hasGood }) => hasGood).map(({ precision }) => precision)),
        Recall: mean(trials.map(({ recall }) => recall)),
        'None good': mean(trials.map(({ hasGood }) => Number(!hasGood))),
        'None good without the class': mean(trials.map(({ hasGoodWithout }) => Number(!hasGoodWithout))),
      });
    }
  }
  printTable(`The good matches among ${photos.length} photos, with ${features} features`, rows);
}
