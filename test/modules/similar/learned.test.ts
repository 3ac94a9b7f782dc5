import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { metrics } from '../../../src/shared/contract/similar.ts';
import { makeLibrary } from '../../support/library.ts';
import { giveModel, hasModel } from '../../support/model.ts';
import { searchIn, writeHues } from './support.ts';

describe.skipIf(!hasModel)('with the subject model', () => {
  const library = makeLibrary();
  const search = searchIn(library);
  const weightOf = ({ weights }, wanted) => weights.find(({ quality }) => quality === wanted)?.weight;
  beforeAll(async () => {
    giveModel(library.libraryFolder);
    await writeHues(library, 4);
    await library.index('learned');
  });
  afterAll(() => library.dispose());

  test.each(metrics)('%s uses learned features by default', async (metric) => {
    const answer = await search({ like: ['blue/0', 'blue/1'], unlike: ['green/0', 'green/1'], metric });
    expect(answer).toMatchObject({ features: 'learned', notes: [] });
    expect(answer.folders.slice(0, 2)).toEqual(['blue', 'blue']);
    expect(weightOf(answer, 'subject')).toBeCloseTo(answer.subject);
  });

  test('the control moves from same look to same subject', async () => {
    const like = ['blue/0'];
    const classic = await search({ like, features: 'classic' });
    for (const subject of [0, 0.4, 1])
      expect(weightOf(await search({ like, subject }), 'subject')).toBeCloseTo(subject);
    expect((await search({ like, subject: 0 })).matches).toEqual(classic.matches);
    expect((await search({ like, off: ['subject'] })).matches).toEqual(classic.matches);
    const off = classic.weights.map(({ quality }) => quality);
    expect((await search({ like, off })).matches).toEqual((await search({ like, subject: 1 })).matches);
  });

  test('while the model is part-way, a search covers every photo and says so', async () => {
    await library.write('blue/new.jpg', { seed: 0, hue: 221 });
    await library.index('classic');
    const nearlyDone = await search({ like: ['blue/0'] });
    expect(nearlyDone).toMatchObject({ features: 'learned', notes: [expect.stringContaining('12 of 13 photos')] });
    expect([nearlyDone.names[0], nearlyDone.names.length]).toEqual(['blue/new', 12]);

    await writeHues(library, 6);
    await library.index('classic');
    const halfWay = await search({ like: ['blue/0'] });
    expect(halfWay).toMatchObject({ features: 'classic', notes: [expect.stringContaining('12 of 19 photos')] });
    expect(halfWay.matches).toEqual((await search({ like: ['blue/0'], features: 'classic' })).matches);
    expect(new Set((await search({ like: ['blue/5', 'green/0'], features: 'learned' })).names).size).toBe(17);
  });
});
