import { rmSync } from 'node:fs';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { presets } from '../../../src/shared/contract/regions.ts';
import { intersectionOverUnion } from '../../../src/shared/regions.ts';
import { makeLibrary, type TestLibrary, temporaryLibrary } from '../../support/library.ts';
import { giveModel, hasModel } from '../../support/model.ts';
import { drawScene, writeFile } from '../../support/pictures.ts';

const TILES = {
  'query.jpg': { left: 80, top: 0, width: 80, height: 60 },
  'same place.jpg': { left: 80, top: 0, width: 80, height: 60 },
  'on grid.jpg': { left: 240, top: 120, width: 80, height: 60 },
  'off grid.jpg': { left: 109, top: 143, width: 80, height: 60 },
  'larger.jpg': { left: 31, top: 77, width: 168, height: 126 },
};
const TILE_QUADRANT = { quadrants: { '001': 1 } };

const onWhite = (shape: string) =>
  sharp(
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="320" height="240">
      <rect width="320" height="240" fill="#fff"/><g fill="none" stroke="#000">${shape}</g></svg>`),
  );
const ring = (dashes = 'none') =>
  onWhite(`<circle cx="200" cy="160" r="100" stroke-width="14" stroke-dasharray="${dashes}"/>`);

async function fill(library: TestLibrary) {
  const tile = await drawScene({ seed: 99, width: 168, height: 126 }).png().toBuffer();
  for (const [index, [name, { left, top, width, height }]] of Object.entries(TILES).entries()) {
    const input = await sharp(tile).resize(width, height).toBuffer();
    writeFile(
      library.at(name),
      await drawScene({ seed: 50 + index, width: 320, height: 240 })
        .composite([{ input, left, top }])
        .jpeg({ quality: 90 })
        .toBuffer(),
    );
  }
  for (let seed = 1; seed <= 6; seed++) await library.write(`others/${seed}.jpg`, { seed });
  writeFile(library.at('ring.png'), await ring().png().toBuffer());
  await library.write('panorama.jpg', { seed: 20, width: 1200, height: 240 });
  writeFile(
    library.at('turned.jpg'),
    await drawScene({ seed: 21, width: 300, height: 200 }).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
  );
}

function searches(library: TestLibrary) {
  const paste = async (picture) =>
    (
      await library.call('pictures.import', {
        file: { name: 'pasted.jpg', base64: (await picture.jpeg({ quality: 70 }).toBuffer()).toString('base64') },
      })
    ).source;
  return {
    paste,
    crop: (name, area) => paste(sharp(library.at(name), { autoOrient: true }).extract(area)),
    pattern: async (query = {}, options = {}) =>
      library.call('search.pattern', {
        query: { source: { photoId: await library.id('query.jpg') }, region: TILE_QUADRANT, ...query },
        ...options,
      }),
  };
}

const library = makeLibrary();
const { paste, crop, pattern } = searches(library);
const idsOf = ({ matches }) => matches.map(({ id }) => id);
const PHOTOS = 14;

beforeAll(async () => {
  await fill(library);
  await library.index();
});
afterAll(() => library.dispose());

describe('a region in a tray', () => {
  const photo = async (name) => ({ source: { photoId: await library.id(name) } });
  const tile = async () => ({ ...(await photo('query.jpg')), region: TILE_QUADRANT });
  const search = (query, options = {}) => library.call('search.examples', { query, ...options });
  const hosts = () =>
    Promise.all(
      Object.keys(TILES)
        .slice(1)
        .map((name) => library.id(name)),
    );

  test('finds its tile anywhere, and outlines it', async () => {
    const { matches } = await search({ like: [await tile()] });
    expect(new Set(idsOf({ matches }).slice(0, 4))).toEqual(new Set(await hosts()));
    const id = await library.id('off grid.jpg');
    const { rect } = matches.find((match) => match.id === id)!;
    expect(intersectionOverUnion(rect!, [109 / 320, 143 / 240, 0.25, 0.25])).toBeGreaterThan(0.9);
  });

  test('keeps to the filter', async () => {
    const others = Object.values(await library.list({ text: 'others' })).map(({ id }) => id);
    const found = await search({ like: [await tile()] }, { filter: { text: 'others' } });
    expect(new Set(idsOf(found))).toEqual(new Set(others));
  });

  test('as a negative, pushes down the photos that hold its tile', async () => {
    const [like, ids] = [[await photo('others/1.jpg')], await hosts()];
    const query = await library.id('query.jpg');
    const rankSum = (results) => {
      const order = idsOf(results).filter((id) => id !== query);
      return ids.reduce((sum, id) => sum + order.indexOf(id), 0);
    };
    expect(rankSum(await search({ like, unlike: [await tile()] }))).toBeGreaterThan(rankSum(await search({ like })));
  });
});

describe('pattern search', () => {
  test('in place finds only the tile that is in the same place', async () => {
    const results = await pattern();
    expect(results.matches[0]).toMatchObject({ id: await library.id('same place.jpg'), rect: [0.25, 0, 0.25, 0.25] });
    expect(results).toMatchObject({ quadrantWeights: { '001': 1 }, features: 'classic', notes: [] });
    expect(results.matches[1].distance).toBeGreaterThan(3 * results.matches[0].distance);
    expect(results.matches).toHaveLength(PHOTOS - 1);
  });

  test('anywhere outlines the tile on and off the grid, and at another size', async () => {
    const { matches, good } = await pattern({ anywhere: true });
    expect(good).toBe(4);
    for (const [name, { left, top, width, height }] of Object.entries(TILES).slice(1)) {
      const id = await library.id(name);
      const match = matches.slice(0, good).find((found) => found.id === id);
      expect(
        intersectionOverUnion(match!.rect!, [left / 320, top / 240, width / 320, height / 240]),
        name,
      ).toBeGreaterThan(0.93);
    }
    const distances = matches.map(({ distance }) => distance);
    expect(distances).toEqual(distances.toSorted((a, b) => a - b));
  });

  test('a filter narrows the search before the best are chosen', async () => {
    const others = Object.values(await library.list({ text: 'others' })).map(({ id }) => id);
    const found = idsOf(await pattern({ anywhere: true }, { filter: { text: 'others' }, top: 3 }));
    expect(found.filter((id) => others.includes(id))).toHaveLength(3);
    expect((await pattern({ anywhere: true }, { filter: { text: 'nothing' } })).matches).toEqual([]);
  });

  test.each([undefined, 'jomier'])('marks move weight to the quadrant that the liked share (%s)', async (preset) => {
    const [liked, rect] = [await library.id('same place.jpg'), [0.25, 0, 0.5, 0.25]];
    const gone = { photoId: 9999, rect };
    const results = await pattern({
      preset,
      region: { quadrants: { '001': 1, '010': 1 } },
      like: [{ photoId: liked, rect }, gone],
    });
    expect(results.quadrantWeights['001']).toBeGreaterThan(0.6);
    expect(idsOf(results)).not.toContain(liked);
  });

  test.each([
    { quadrants: {} },
    { quadrants: { '00': 0 } },
    { rect: [0.5, 0.5, 0, 0] },
    { rect: [0.1, 0.1, 0.03, 0.03] },
  ])('%j gets a hint', async (region) => {
    await expect(pattern({ region })).rejects.toMatchObject({
      code: 'region-too-small',
      message: expect.stringContaining('rectangle'),
    });
  });

  test('learned features are refused without a model', async () => {
    await expect(pattern({ features: 'learned' })).rejects.toMatchObject({ code: 'model-missing' });
  });
});

describe('sub-image search', () => {
  test.each([
    ['panorama.jpg', { left: 700, top: 20, width: 300, height: 200 }, [1200, 240]],
    ['turned.jpg', { left: 30, top: 140, width: 150, height: 110 }, [200, 300]],
  ])('a crop of %s finds it, upright', async (name, area, [width, height]) => {
    const { matches, good } = await library.call('search.subimage', { query: { source: await crop(name, area) } });
    expect([matches[0].id, good]).toEqual([await library.id(name), 1]);
    expect(
      intersectionOverUnion(matches[0].rect!, [
        area.left / width,
        area.top / height,
        area.width / width,
        area.height / height,
      ]),
    ).toBeGreaterThan(0.95);
  });

  test.each([
    ['small', { left: 172, top: 131, width: 48, height: 40 }, false],
    ['grey', { left: 90, top: 60, width: 170, height: 130 }, true],
  ])('a %s crop finds its original, and is outlined', async (_, area, grey) => {
    const source = await paste(sharp(library.at('off grid.jpg')).extract(area).greyscale(grey));
    const { matches, good } = await library.call('search.subimage', { query: { source } });
    const offGrid = await library.id('off grid.jpg');
    const original = matches.slice(0, good).find(({ id }) => id === offGrid);
    const rect = [area.left / 320, area.top / 240, area.width / 320, area.height / 240] as const;
    expect(intersectionOverUnion(original!.rect!, [...rect])).toBeGreaterThan(0.85);
  });

  test('one curve on white finds its own photo, but a curve that is only like it finds none', async () => {
    const goodFor = async (dashes?: string) => {
      const source = await paste(ring(dashes).extract({ left: 50, top: 20, width: 110, height: 90 }));
      return (await library.call('search.subimage', { query: { source } })).good;
    };
    expect([await goodFor(), await goodFor('24 4')]).toEqual([1, 0]);
  });

  test('a screenshot with a page round the photo finds it', async () => {
    const page = sharp(library.at('others/4.jpg')).extend({
      top: 50,
      bottom: 20,
      left: 30,
      right: 90,
      background: '#f4f4f4',
    });
    const { matches, good } = await library.call('search.subimage', { query: { source: await paste(page) } });
    expect([matches[0].id, good]).toEqual([await library.id('others/4.jpg'), 1]);
  });

  test('a picture that no photo contains has no good match, and says so', async () => {
    const results = await library.call('search.subimage', { query: { source: await paste(drawScene({ seed: 777 })) } });
    expect(results).toMatchObject({ good: 0, notes: [expect.stringContaining('No photo')] });
  });

  test('a picture of a few pixels gets a hint', async () => {
    const source = await paste(drawScene({ width: 4, height: 4 }));
    await expect(library.call('search.subimage', { query: { source } })).rejects.toMatchObject({
      code: 'region-too-small',
    });
  });
});

describe.each([undefined, ...presets])('preset %s', (preset) => {
  test('finds a layout, filtered or not, and within a radius', async () => {
    const query = { source: await paste(sharp(library.at('others/2.jpg')).resize(200)), preset };
    const { matches } = await library.call('search.layout', { query, top: 5 });
    expect(matches[0].id).toBe(await library.id('others/2.jpg'));
    expect((await library.call('search.layout', { query, top: 5, exhaustive: true })).matches).toEqual(matches);
    expect(
      (await library.call('search.layout', { query: { ...query, radius: matches[2].distance } })).matches,
    ).toHaveLength(3);
  });

  test('finds a pattern in place and on the grid, and a quadrant as a sub-image', async () => {
    expect(idsOf(await pattern({ preset }))[0]).toBe(await library.id('same place.jpg'));
    expect(idsOf(await pattern({ preset, anywhere: true }, { top: 3 }))).toContain(await library.id('on grid.jpg'));
    const source = await crop('others/3.jpg', { left: 120, top: 0, width: 120, height: 80 });
    const [best] = (await library.call('search.subimage', { query: { source, preset } })).matches;
    expect(best.id).toBe(await library.id('others/3.jpg'));
    expect(intersectionOverUnion(best.rect!, [0.5, 0, 0.5, 0.5])).toBeGreaterThan(0.95);
  });
});

test('another δ gives other distances', async () => {
  const source = { photoId: await library.id('query.jpg') };
  const nearest = async (delta) =>
    (await library.call('search.layout', { query: { source, preset: 'lu', delta } })).matches[0].distance;
  expect(await nearest('l1')).toBeGreaterThan(await nearest('l2'));
  expect(await nearest(undefined)).toBe(await nearest('l2'));
});

test('searches follow the library as photos come and go', async () => {
  const own = temporaryLibrary();
  await own.write('a.jpg', { seed: 1 });
  await own.index();
  const source = { photoId: await own.id('a.jpg') };
  const found = async () =>
    Promise.all([
      own.call('search.layout', { query: { source, preset: 'luo' } }).then(idsOf),
      own.call('search.pattern', { query: { source, region: TILE_QUADRANT, anywhere: true } }).then(idsOf),
      own.call('search.subimage', { query: { source } }).then(idsOf),
    ]);
  expect(await found()).toEqual([[], [], []]);
  await own.write('b.jpg', { seed: 2 });
  await own.index();
  const added = [await own.id('b.jpg')];
  expect(await found()).toEqual([added, added, added]);
  rmSync(own.at('b.jpg'));
  await own.index();
  expect(await found()).toEqual([[], [], []]);
});

describe.skipIf(!hasModel)('with the learned model', () => {
  test('the same picture still comes first, and a model that is half-way is said to be', async () => {
    const own = temporaryLibrary();
    const search = searches(own).pattern;
    await fill(own);
    giveModel(own.libraryFolder);
    await own.index('learned');
    const tiles = await Promise.all(Object.keys(TILES).slice(1).map(own.id));
    const learnt = await search({ anywhere: true });
    expect(learnt).toMatchObject({ features: 'learned', notes: [] });
    expect(idsOf(learnt).slice(0, 4).sort()).toEqual(tiles.sort());
    expect((await search({ features: 'classic' })).features).toBe('classic');

    for (const seed of [31, 32]) await own.write(`new ${seed}.jpg`, { seed });
    await own.index('classic');
    for (const features of [undefined, 'learned']) {
      const halfWay = await search({ anywhere: true, features });
      expect(halfWay).toMatchObject({ features: features ?? 'classic', notes: [expect.stringContaining('2 photos')] });
      expect(halfWay.matches).toHaveLength(PHOTOS + 1);
    }
  });
});
