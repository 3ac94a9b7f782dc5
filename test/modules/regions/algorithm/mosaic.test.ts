import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import type { Pixels } from '../../../../src/main/compute/pixels.ts';
import { resample } from '../../../../src/main/compute/resample.ts';
import { CHECK_SIDE, check } from '../../../../src/main/modules/regions/algorithm/mosaic/check.ts';
import { GridFitter, patternGrid } from '../../../../src/main/modules/regions/algorithm/mosaic/fitter.ts';
import { compareInPlace } from '../../../../src/main/modules/regions/algorithm/mosaic/inPlace.ts';
import { describeMosaic } from '../../../../src/main/modules/regions/algorithm/mosaic/mosaic.ts';
import { slidingRanker } from '../../../../src/main/modules/regions/algorithm/mosaic/slide.ts';
import { MosaicStore } from '../../../../src/main/modules/regions/algorithm/mosaic/store.ts';
import { patternPlan, subimagePlan } from '../../../../src/main/modules/regions/algorithm/mosaic/windows.ts';
import { patternOf } from '../../../../src/main/modules/regions/algorithm/pattern.ts';
import type { Rect } from '../../../../src/shared/contract/query.ts';
import { seededRandom } from '../../../../src/shared/random.ts';
import { intersectionOverUnion } from '../../../../src/shared/regions.ts';
import { drawScene } from '../../../support/pictures.ts';

const SHAPES = [
  [240, 160],
  [160, 240],
  [200, 200],
  [512, 100],
];
const photos: Pixels[] = [];
const store = new MosaicStore();
/** More than any shortlist holds, so that the cascades must choose. */
const ids = Int32Array.from({ length: 1500 }, (_, index) => index + 1);

beforeAll(async () => {
  for (let seed = 0; seed < 24; seed++) {
    const [width, height] = SHAPES[seed % SHAPES.length];
    photos.push({ width, height, rgb: await drawScene({ seed, width, height }).raw().toBuffer() });
  }
  const random = seededRandom(1);
  for (const id of ids) {
    const photo = photos[(id - 1) % photos.length];
    const reversed = { ...photo, rgb: photo.rgb.toReversed() };
    const other = () => resample(reversed, { width: 16, height: 16 }, [0.3 * random(), 0.3 * random(), 0.7, 0.7]);
    store.set(id, describeMosaic(id <= photos.length ? photo : other(), photo.width / photo.height));
  }
});

const percent = (min, max) => fc.integer({ min, max }).map((value) => value / 100);
const rects = (min, max) =>
  fc
    .tuple(percent(0, 100), percent(0, 100), percent(min, max), percent(min, max))
    .map(([x, y, width, height]): Rect => [x * (1 - width), y * (1 - height), width, height]);
const cut = (photo, rect) => resample(photo, { width: 96, height: 96 }, rect);
const aspectOf = (photo, rect) => (photo.width * rect[2]) / (photo.height * rect[3]);

test('a crop finds its place in a landscape, a portrait or a panorama, even when it is darker or brighter', async () => {
  await fc.assert(
    fc.property(fc.nat(23), rects(30, 100), percent(90, 110), (index, rect, gain) => {
      const crop = cut(photos[index], rect);
      crop.rgb = crop.rgb.map((level) => Math.min(255, level * gain));
      const whole = patternOf(crop);
      const [best] = slidingRanker(
        store,
        patternGrid(crop, whole, 48),
        subimagePlan(aspectOf(photos[index], rect)),
      )(ids, 1);
      expect(best.id).toBe(index + 1);
      const checked = check(new GridFitter(), patternGrid(crop, whole, CHECK_SIDE), photos[index], best.rect, true);
      expect(intersectionOverUnion(checked.rect, rect)).toBeGreaterThan(0.95);
      expect(checked.mismatch).toBeLessThan(0.3);
    }),
    { numRuns: 16 },
  );
});

test('a pattern is found in a library so large that palettes choose the mosaics', () => {
  const large = new MosaicStore();
  const all = Int32Array.from({ length: 21_000 }, (_, index) => index + 1);
  const [own, others] = [photos, photos.map((photo) => ({ ...photo, rgb: photo.rgb.toReversed() }))].map((some) =>
    some.map((photo) => describeMosaic(photo)),
  );
  for (const id of all) large.set(id, own[all.length - id] ?? others[id % others.length]);
  for (const [index, photo] of photos.slice(0, 8).entries()) {
    const rect: Rect = [0.08 * index, 0.33, 0.35, 0.4];
    const query = patternGrid(cut(photo, rect), patternOf(photo, { rect }), 48);
    const ranked = slidingRanker(large, query, patternPlan(rect, aspectOf(photo, rect)))(all, 100);
    expect([ranked[0].id, ranked.length]).toEqual([all.length - index, 100]);
  }
  expect(large.extraBytesPerPhoto).toBeGreaterThan(0);
});

test('the thumbnail check turns down another photo, and a blank area', () => {
  const rect: Rect = [0.2, 0.2, 0.5, 0.5];
  const mismatch = (query, photo) =>
    check(new GridFitter(), patternGrid(cut(query, rect), patternOf(query), CHECK_SIDE), photo, rect, true).mismatch;
  for (const other of photos.slice(1)) expect(mismatch(photos[0], other)).toBeGreaterThan(0.6);
  const blank = { ...photos[0], rgb: photos[0].rgb.map(() => 200) };
  expect(mismatch(blank, blank)).toBeGreaterThan(0.6);
});

test('what lies between quadrants that are apart does not count', () => {
  const pattern = patternOf(photos[0], { quadrants: { '000': 1, '003': 1, '012': 1 } });
  const { width, height } = photos[0];
  const spoilt = { width, height, rgb: Uint8Array.from(photos[0].rgb) };
  for (let y = 0; y < height / 4; y++) spoilt.rgb.fill(255, 3 * (y * width + width / 4), 3 * (y + 1) * width);
  const { bounds } = pattern;
  const [anywhere] = slidingRanker(
    store,
    patternGrid(cut(spoilt, bounds), pattern, 48),
    patternPlan(bounds, aspectOf(spoilt, bounds)),
  )(ids, 1);
  expect(anywhere.id).toBe(1);
  expect(intersectionOverUnion(anywhere.rect, bounds)).toBeGreaterThan(0.95);
  expect(compareInPlace(store, describeMosaic(spoilt), pattern, ids, 1)).toEqual([
    { id: 1, distance: 0, rect: bounds },
  ]);
});

test("in place, a quadrant's weight is its share of the distance whatever its size", () => {
  const flat = new MosaicStore();
  const mosaic = describeMosaic({ width: 1, height: 1, rgb: Uint8Array.of(100, 100, 100) });
  flat.set(1, mosaic);
  // Thirty levels lighter in the top half of the lightness plane.
  const query = mosaic.map((value, at) => (at < 128 ? value + 30 : value));
  const pattern = patternOf(photos[0], { quadrants: { '000': 0.75, '03': 0.25 } });
  expect(compareInPlace(flat, query, pattern, Int32Array.of(1), 1)[0].distance).toBeCloseTo((0.75 * 30) / 3, 0);
});

test('any selection that is allowed ranks as many photos as were asked for, inside their frames', async () => {
  await fc.assert(
    fc.property(
      fc.oneof(rects(7, 100), fc.constantFrom<Rect>([0, 0.975, 1, 0.025], [0.97, 0.3, 0.03, 0.14])),
      fc.integer({ min: 1, max: 300 }),
      (rect, count) => {
        const pattern = patternOf(photos[3], { rect });
        const sliding = slidingRanker(
          store,
          patternGrid(cut(photos[3], rect), pattern, 48),
          patternPlan(pattern.bounds, aspectOf(photos[3], rect)),
        );
        for (const ranked of [
          sliding(ids, count),
          compareInPlace(store, describeMosaic(photos[3]), pattern, ids, count),
        ]) {
          expect(new Set(ranked.map(({ id }) => id)).size).toBe(count);
          const sound = ({ distance, rect: [x, y, width, height] }) =>
            distance >= 0 &&
            Math.min(x, y) >= 0 &&
            Math.min(width, height) > 0 &&
            Math.max(x + width, y + height) < 1.0001;
          expect(ranked.filter((match) => !sound(match))).toEqual([]);
        }
      },
    ),
    { numRuns: 30 },
  );
});
