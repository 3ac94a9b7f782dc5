import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEGMENTS, segmentMap, segmentSigns } from '../../../../src/main/compute/embedding/segments.ts';
import { expandQuery } from '../../../../src/main/modules/regions/algorithm/meaning/expansion.ts';
import { applyRocchio, prototypesOf } from '../../../../src/main/modules/regions/algorithm/meaning/prototypes.ts';
import { MeaningStore, signWeights } from '../../../../src/main/modules/regions/algorithm/meaning/store.ts';
import type { Rect } from '../../../../src/shared/contract/query.ts';
import { quadrantRect, WHOLE } from '../../../../src/shared/regions.ts';
import { photoOf, tokenOf } from './things.ts';

const [DOG, BALL, CAT] = [101, 102, 103];
const [TOP_LEFT, BOTTOM_RIGHT, SMALL] = ['00', '03', '012'].map(quadrantRect);
const box = (rect: Rect) => [{ rect, weight: 1 }];

function storeOf(...photos: Uint8Array[]) {
  const store = new MeaningStore();
  for (const [index, photo] of photos.entries()) store.set(index + 1, photo);
  return store;
}
const idsIn = ({ rows: { slots } }: MeaningStore) => slots.ids.slice(0, slots.count);
const ranked = (store: MeaningStore, prototypes, bounds?: Rect) => store.rank({ prototypes, bounds }, idsIn(store), 10);
const sum = (values) => values.reduce((total, value) => total + value, 0);

function plainDistance(prototypes, photo: Uint8Array, anywhere: boolean) {
  const distances = prototypes.map(({ token, weight, patches }) => {
    const signs = signWeights(token);
    const bySegment = Array.from({ length: SEGMENTS }, (_, segment) => {
      const differing = segmentSigns(photo, segment).map((sign, at) => (sign > 0 === token[at] > 0 ? 0 : signs[at]));
      return sum(differing) / sum(signs);
    });
    const map = segmentMap(photo);
    return (
      weight *
      (anywhere ? Math.min(...bySegment) : sum(patches.map((share, at) => share * bySegment[map[at]])) / sum(patches))
    );
  });
  return sum(distances);
}

test('the kernel gives the distances of a plain loop', async () => {
  const photo = fc.uint8Array({ minLength: 896, maxLength: 896 });
  const part = fc.record({
    rect: fc.stringMatching(/^0[0-3]{0,3}$/).map(quadrantRect),
    weight: fc.integer({ min: 1, max: 100 }),
  });
  await fc.assert(
    fc.property(photo, photo, fc.array(part, { minLength: 1, maxLength: 4 }), (query, other, parts) => {
      const prototypes = prototypesOf(query, parts);
      const store = storeOf(query, other);
      const [anywhere, inPlace] = [undefined, WHOLE].map((bounds) =>
        store.distances({ prototypes, bounds }, idsIn(store)),
      );
      for (const [index, descriptor] of [query, other].entries()) {
        expect(anywhere[index]).toBeCloseTo(plainDistance(prototypes, descriptor, true), 5);
        expect(Math.abs(inPlace[index] - plainDistance(prototypes, descriptor, false))).toBeLessThan(0.02);
      }
    }),
    { numRuns: 30 },
  );
});

test('a box finds its thing elsewhere and at another size, outlined, before its background', () => {
  const store = storeOf(photoOf(1, [[CAT, TOP_LEFT]]), photoOf(2, [[DOG, SMALL]]), photoOf(3));
  const [first] = ranked(store, prototypesOf(photoOf(1, [[DOG, BOTTOM_RIGHT]]), box([0.4, 0.4, 0.6, 0.6])));
  expect(first).toMatchObject({ id: 2, rect: SMALL });
});

test('of two like things apart, the larger is outlined', () => {
  const store = storeOf(
    photoOf(2, [
      [DOG, quadrantRect('000')],
      [DOG, BOTTOM_RIGHT],
    ]),
  );
  expect(ranked(store, prototypesOf(photoOf(1, [[DOG, SMALL]]), box(SMALL)))[0].rect).toEqual(BOTTOM_RIGHT);
});

test('in place, the thing counts only where it is in the query', () => {
  const store = storeOf(photoOf(2, [[DOG, TOP_LEFT]]), photoOf(3, [[DOG, BOTTOM_RIGHT]]));
  const [there, elsewhere] = ranked(
    store,
    prototypesOf(photoOf(1, [[DOG, BOTTOM_RIGHT]]), box(BOTTOM_RIGHT)),
    BOTTOM_RIGHT,
  );
  expect(there).toMatchObject({ id: 2, rect: BOTTOM_RIGHT });
  expect(elsewhere.distance).toBeGreaterThan(there.distance + 0.3);
});

test.each([
  [0.9, [3, 1, 2]],
  [0.1, [3, 2, 1]],
])('quadrants count by their weights: %f for the dog', (weight, order) => {
  const both: [number, Rect][] = [
    [DOG, TOP_LEFT],
    [BALL, BOTTOM_RIGHT],
  ];
  const store = storeOf(photoOf(2, [both[0]]), photoOf(3, [both[1]]), photoOf(4, both));
  const prototypes = prototypesOf(photoOf(1, both), [
    { rect: TOP_LEFT, weight },
    { rect: BOTTOM_RIGHT, weight: 1 - weight },
  ]);
  for (const bounds of [undefined, WHOLE]) expect(ranked(store, prototypes, bounds).map(({ id }) => id)).toEqual(order);
});

test('a liked area draws its kind nearer; an unliked or a neutral one does not', () => {
  const store = storeOf(photoOf(2, [[CAT, SMALL]]));
  const prototypes = prototypesOf(photoOf(1, [[DOG, SMALL]]), box(SMALL));
  const cat = [{ descriptor: photoOf(3, [[CAT, TOP_LEFT]]), rect: TOP_LEFT }];
  const distance = (judgements) =>
    store.distances({ prototypes: applyRocchio(prototypes, judgements), bounds: SMALL }, idsIn(store))[0];
  expect(distance({ like: cat })).toBeLessThan(distance({}) - 0.1);
  expect(distance({ unlike: cat })).toBeGreaterThan(distance({}) + 0.05);
  expect(distance({ neutral: cat })).toBeGreaterThan(distance({}));
  expect(distance({ like: [{ ...cat[0], rect: [0.5, 0.5, 0, 0] }] })).toBeCloseTo(distance({}), 2);
});

test('the best matches draw in their like, and unrelated photos change nothing', () => {
  const own = prototypesOf(photoOf(1, [[DOG, SMALL]]), box(SMALL));
  const cat = tokenOf(CAT);
  const between = tokenOf(DOG).map((value, channel) => value + cat[channel]);
  const store = storeOf(photoOf(2, [[CAT, SMALL]]), photoOf(3, [[between, SMALL]]), photoOf(4));
  const toCat = (prototypes) => store.distances({ prototypes }, Int32Array.of(1))[0];
  expect(toCat(expandQuery(store, own, idsIn(store)))).toBeLessThan(toCat(own) - 0.03);
  expect(toCat(expandQuery(store, own, Int32Array.of(1, 3)))).toBeCloseTo(toCat(own), 3);
});

test('photos can be replaced and deleted', () => {
  const store = storeOf(photoOf(2, [[DOG, SMALL]]), photoOf(3), photoOf(4));
  store.delete(1);
  store.set(3, photoOf(4, [[DOG, TOP_LEFT]]));
  expect(ranked(store, prototypesOf(photoOf(1, [[DOG, SMALL]]), box(SMALL))).map(({ id }) => id)).toEqual([3, 2]);
});
