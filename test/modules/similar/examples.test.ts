import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Rect } from '../../../src/shared/contract/query.ts';
import { metrics } from '../../../src/shared/contract/similar.ts';
import { makeLibrary, temporaryLibrary } from '../../support/library.ts';
import { writePhoto } from '../../support/pictures.ts';
import { searchIn, writeHues } from './support.ts';

describe('in a library of three hues', () => {
  const library = makeLibrary();
  const search = searchIn(library);
  async function outside(drawing) {
    const path = await writePhoto(join(library.base, 'outside.jpg'), drawing);
    return { source: (await library.call('pictures.import', { file: { path } })).source };
  }
  beforeAll(async () => {
    await writeHues(library, 6);
    await library.index();
  });
  afterAll(() => library.dispose());

  describe.each(metrics)('%s', (metric) => {
    test.each(['paper', 'classic'] as const)(
      'on %s features finds the photo between two tinted copies',
      async (features) => {
        const like = [await outside({ seed: 2, hue: 216 }), await outside({ seed: 2, hue: 224 })];
        const answer = await search({ like, metric, features });
        expect(answer.names).toHaveLength(18);
        expect(answer.names[0]).toBe('blue/2');
        expect(answer).toMatchObject({ features, notes: [] });
        expect(answer.weights.map(({ quality }) => quality)).toEqual([
          'hue',
          'saturation',
          'brightness',
          'fineTexture',
          'coarseTexture',
          'edges',
        ]);
        expect(answer.weights.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(1);
      },
    );

    test('counts a repeated example once, and one in two groups in the first', async () => {
      const plain = await search({ like: ['blue/0'], metric });
      const muddled = await search({ like: ['blue/0', 'blue/0'], unlike: ['blue/0'], neutral: ['blue/0'], metric });
      expect(muddled.matches).toEqual(plain.matches);
      expect(muddled.notes).toEqual([expect.stringContaining('in two groups')]);
    });
  });

  test('the divider falls after the photos of the same hue', async () => {
    const { folders, good, matches } = await search({ like: ['green/0'] });
    expect(folders.slice(0, good)).toEqual(new Array(5).fill('green'));
    expect(matches[good - 1].strength).toBeGreaterThanOrEqual(0.5);
  });

  test('a quality that is switched off has no weight, and all of them off is refused', async () => {
    const { weights, folders } = await search({ like: ['green/0'], off: ['hue'] });
    expect(weights[0]).toMatchObject({ quality: 'hue', weight: 0, off: true });
    expect(new Set(folders.slice(0, 5)).size).toBeGreaterThan(1);
    const off = weights.map(({ quality }) => quality);
    await expect(search({ like: ['green/0'], off })).rejects.toMatchObject({ code: 'invalid-input' });
  });

  test('the paper’s metric reports what it cancelled, and groups too small to count', async () => {
    const query = { like: ['blue/0', 'green/0'], metric: 'paper' as const, features: 'paper' as const };
    const { weights } = await search({ ...query, unlike: ['orange/0', 'orange/1'] });
    expect(weights[0].features).toBe(3);
    expect(weights[0].cancelled).toBeGreaterThan(0);
    const { notes } = await search({ ...query, unlike: ['orange/0'], neutral: ['orange/1'] });
    expect(notes).toEqual([
      expect.stringContaining('“Less like” is too small'),
      expect.stringContaining('“Not sure” is too small'),
    ]);
  });

  test('a filter narrows the search before the best are chosen', async () => {
    const { folders } = await search({ like: ['blue/0'] }, { filter: { text: 'orange' }, top: 3 });
    expect(folders).toEqual(['orange', 'orange', 'orange']);
  });

  test('a picture from outside finds its copy at distance 0', async () => {
    const { names, matches } = await search({ like: [await outside({ seed: 3, hue: 220 })] });
    expect([names[0], matches[0].distance, matches[0].strength]).toEqual(['blue/3', 0, 1]);
  });

  test('a region joins whole photos in any group, and its matches are outlined', async () => {
    const regionOf = async (name) => ({
      source: { photoId: await library.id(`${name}.jpg`) },
      region: { rect: [0.2, 0.2, 0.6, 0.6] as Rect },
    });
    const both = await search({ like: [await regionOf('blue/0'), 'green/0'] }, { top: 10 });
    expect(new Set(both.folders)).toEqual(new Set(['blue', 'green']));
    expect(both.matches.every(({ rect }) => rect?.length === 4)).toBe(true);

    const fewer = await search({
      like: ['blue/0', 'green/0'],
      unlike: [await regionOf('blue/1')],
      neutral: [await regionOf('orange/0')],
    });
    const plain = await search({ like: ['blue/0', 'green/0'] });
    const greens = ({ folders }) => folders.slice(0, 5).filter((folder) => folder === 'green').length;
    expect(greens(fewer)).toBeGreaterThan(greens(plain));
  });

  test('says what is missing: a positive, or a model', async () => {
    await expect(search({ unlike: ['blue/0'] })).rejects.toMatchObject({ code: 'no-positive' });
    await expect(search({ like: ['blue/0'], features: 'learned' })).rejects.toMatchObject({ code: 'model-missing' });
    await expect(search({ like: [{ phrase: 'a bus' }] })).rejects.toMatchObject({ code: 'model-missing' });
  });
});

test('a library is searchable from its first photo, follows changes, and gives the same order when reopened', async () => {
  const library = temporaryLibrary();
  const search = searchIn(library);
  await library.write('blue/0.jpg', { seed: 0, hue: 220 });
  await library.index();
  for (const metric of metrics)
    expect(await search({ like: ['blue/0'], metric })).toMatchObject({ matches: [], good: 0 });

  await writeHues(library, 4);
  await library.index();
  const gone = { source: { photoId: 999 } };
  expect((await search({ like: ['blue/0'] })).names).toContain('blue/1');
  rmSync(library.at('blue/1.jpg'));
  await library.index();

  const query = { like: ['blue/0', 'green/1', gone], unlike: ['orange/0'] };
  const before = await search(query);
  expect(before.names).toHaveLength(8);
  expect(before.notes).toEqual(['Left out: 1 example no longer in the library.']);
  await expect(search({ like: [gone] })).rejects.toMatchObject({ code: 'not-found' });
  await library.reopen();
  expect((await search(query)).matches).toEqual(before.matches);
});
