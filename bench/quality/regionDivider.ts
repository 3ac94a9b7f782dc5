import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { objectBoxes } from '../common/boxes.ts';
import { withoutPhotos } from '../common/classes.ts';
import { mean, printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';

export const about = 'What lies above the divider for a box round an object (the folder needs a boxes.json)';
export const onlyByName = true;

export async function run({ folder, seed, features = 'learned', queries = 100 }: Bench): Promise<void> {
  await using library = await indexedLibrary(folder, features);
  const { engine, photos } = library;
  const { eligible, shown, isUnseen } = objectBoxes(folder, photos);
  const trials = [];
  for (const { photo, label, rect } of sample(eligible.filter(isUnseen), queries, seededRandom(seed))) {
    const query = { source: { photoId: photo.id }, region: { rect }, anywhere: true, features };
    const members = photos.filter(({ id }) => shown(id, label).length > 0);
    const { matches, good } = await engine.call('search.pattern', { query });
    const right = matches.slice(0, good).filter(({ id }) => shown(id, label).length > 0).length;
    await using others = await withoutPhotos(engine, photos, members);
    const lacking = await engine.call('search.pattern', { query, filter: others.filter, top: 10 });
    trials.push({ good, right, answers: members.length - 1, goodWithout: lacking.good });
  }
  printTable(`The good matches of ${trials.length} boxes of held-out classes, with ${features} features`, [
    {
      Precision: mean(trials.filter(({ good }) => good > 0).map(({ good, right }) => right / good)),
      Recall: mean(trials.map(({ right, answers }) => right / answers)),
      'None good': mean(trials.map(({ good }) => Number(good === 0))),
      'None good without the class': mean(trials.map(({ goodWithout }) => Number(goodWithout === 0))),
    },
  ]);
}
