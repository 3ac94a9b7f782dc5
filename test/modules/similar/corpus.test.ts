import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { mean } from '../../../bench/common/figures.ts';
import { asExamples, judgeOf, score } from '../../../bench/common/retrieval.ts';
import { sample, seededRandom } from '../../../src/shared/random.ts';
import { makeLibrary } from '../../support/library.ts';

const corpus = process.env.TESSERA_PHOTOS;

// A guard against regressions, with bars a little under the targets: `npm run quality` gives the real figures.
describe.skipIf(!corpus)('on the Corel photos in TESSERA_PHOTOS', () => {
  const library = makeLibrary();
  let photos;
  beforeAll(async () => {
    await library.call('folders.add', { path: join(corpus!, 'themes', 'corel') });
    await library.index();
    photos = Object.entries(await library.list())
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, photo]) => ({ ...photo, label: photo.folder.subpath }));
  });
  afterAll(() => library.dispose());

  test.each([
    { positives: 1, features: 'paper', metric: 'auto', queries: 200, least: 0.55 },
    { positives: 1, features: 'classic', metric: 'auto', queries: 200, least: 0.76 },
    { positives: 4, features: 'paper', metric: 'paper', queries: 90, least: 0.68 },
    { positives: 4, features: 'paper', metric: 'imagegrouper', queries: 90, least: 0.7 },
    { positives: 4, features: 'classic', metric: 'auto', queries: 45, least: 0.94 },
  ])(
    '$metric on $features features, from $positives, has P@20 over $least',
    async ({ positives, queries, least, ...settings }) => {
      const judge = judgeOf({ engine: library.engine, photos } as any);
      const random = seededRandom(1);
      const precisions: number[] = [];
      for (const { label } of sample<any>(photos, queries, random)) {
        const like = sample<any>(
          photos.filter((photo) => photo.label === label),
          positives,
          random,
        );
        precisions.push(
          score(await judge(like[0], { ...settings, like: asExamples(like) } as any), like).precisionAt20,
        );
      }
      expect(mean(precisions)).toBeGreaterThan(least);
    },
  );
});
