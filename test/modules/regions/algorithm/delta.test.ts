import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withScratch } from '../../../../src/main/compute/scratch.ts';
import { layoutTerms, searchLayout } from '../../../../src/main/modules/regions/algorithm/delta/layout.ts';
import {
  patternPlacements,
  searchPlacements,
  subimagePlacements,
} from '../../../../src/main/modules/regions/algorithm/delta/placements.ts';
import { DEFAULT_LAYOUT, PRESETS } from '../../../../src/main/modules/regions/algorithm/delta/presets.ts';
import { TreeStore } from '../../../../src/main/modules/regions/algorithm/delta/store.ts';
import { putSums } from '../../../../src/main/modules/regions/algorithm/delta/terms.ts';
import { patternOf } from '../../../../src/main/modules/regions/algorithm/pattern.ts';
import { seededRandom } from '../../../../src/shared/random.ts';

const deltas = fc.constantFrom('l1', 'l2');
const RUNS = { numRuns: 12 };

/** Nodes vary about one descriptor, as those of a photo do. With no variation, the bounds are as tight as can be. */
function randomTree({ partition, descriptor: { length } }, random) {
  const base = Array.from({ length }, () => 255 * random());
  const variation = random() < 0.3 ? 2 : 200 * random();
  return new Uint8Array(
    Uint8ClampedArray.from(
      { length: partition.length * length },
      (_, at) => base[at % length] + variation * (random() - 0.5),
    ),
  );
}

function libraryOf(preset, count, seed) {
  const random = seededRandom(seed);
  const trees = Array.from({ length: count }, () => randomTree(preset, random));
  const store = new TreeStore(preset);
  for (const [index, tree] of trees.entries()) store.set(index + 1, tree);
  return { store, trees, ids: Int32Array.from(trees, (_, index) => index + 1) };
}

function plainDelta(preset, delta, a, b) {
  const { length } = preset.descriptor;
  let [sum, total] = [0, 0];
  preset.partition.forEach((node, index) => {
    const gaps = Array.from({ length }, (_, feature) =>
      Math.abs(a[index * length + feature] - b[index * length + feature]),
    );
    const compared = !preset.rootFeatures
      ? gaps
      : index === 0
        ? gaps.slice(0, preset.rootFeatures)
        : gaps.slice(preset.rootFeatures);
    const weight = node.paths * preset.weight(node);
    sum += weight * (delta === 'l2' ? Math.hypot(...compared) : compared.reduce((x, y) => x + y));
    total += weight;
  });
  return sum / total;
}

const sumOf = ({ preset, rows }, terms, delta, id) =>
  withScratch(rows.kernel, () =>
    rows.kernel.exports.deltaDistance(rows.addressOf(id), putSums(rows, preset, [terms], delta), Infinity),
  );

describe.each(Object.entries({ ...PRESETS, default: DEFAULT_LAYOUT }))('the Δ-distance of %s', (_, preset) => {
  test('is the formula, and a metric', async () => {
    await fc.assert(
      fc.property(fc.nat(), deltas, (seed, delta) => {
        const { store, trees } = libraryOf(preset, 3, seed);
        const between = (a, b) => sumOf(store, layoutTerms(preset, trees[a]), delta, b + 1);
        expect(between(0, 1) / plainDelta(preset, delta, trees[0], trees[1])).toBeCloseTo(1, 5);
        expect(between(0, 0)).toBe(0);
        expect(between(0, 1)).toBe(between(1, 0));
        expect(between(0, 2)).toBeLessThanOrEqual((between(0, 1) + between(1, 2)) * (1 + 1e-6));
      }),
      RUNS,
    );
  });

  test('has partial sums that never fall, and bounds that never pass it', async () => {
    await fc.assert(
      fc.property(fc.nat(), deltas, (seed, delta) => {
        const { store, trees } = libraryOf(preset, seed % 4 ? 2 : 70, seed);
        const terms = layoutTerms(preset, trees[0]);
        const whole = sumOf(store, terms, delta, 2);
        const partial = [0, 1, 2, 3].map((level) =>
          sumOf(
            store,
            terms.filter(({ node }) => preset.partition[node].level <= level),
            delta,
            2,
          ),
        );
        expect(partial).toEqual(partial.toSorted((a, b) => a - b));
        expect(partial[3]).toBe(whole);
        const visited: number[] = [];
        store.lowerBounds.filter(
          trees[0],
          delta,
          1,
          () => whole,
          (slots) => visited.push(...slots),
        );
        expect(visited).toContain(store.rows.slots.slotOf(2));
      }),
      RUNS,
    );
  });

  test('filters to exactly the exhaustive answer, for the k nearest and for a radius', async () => {
    const { store, trees } = libraryOf(preset, 120, 1);
    // Copies make ties, and a removal moves a row.
    for (const id of [7, 50, 90]) store.set(id, trees[0]);
    store.delete(3);
    await fc.assert(
      fc.property(fc.nat(119), deltas, fc.integer({ min: 1, max: 130 }), fc.nat(118), (own, delta, count, edge) => {
        const query = { tree: trees[own], delta };
        const all = searchLayout(store, { ...query, count: 200, exhaustive: true });
        expect(searchLayout(store, { ...query, count })).toEqual(all.slice(0, count));
        const radius = all[edge].distance;
        expect(searchLayout(store, { ...query, count: 200, radius })).toEqual(
          all.filter(({ distance }) => distance <= radius),
        );
      }),
      RUNS,
    );
    expect(searchLayout(store, { tree: trees[0], delta: 'l1', count: 5, accepts: () => false })).toEqual([]);
  });

  test('rejects most photos by their lower bounds, and visits none twice', () => {
    const { store, trees } = libraryOf(preset, 200, 3);
    const { distance } = searchLayout(store, { tree: trees[9], delta: preset.delta, count: 2 })[1];
    const visited: number[] = [];
    store.lowerBounds.filter(
      trees[9],
      preset.delta,
      4,
      () => distance / 2,
      (slots) => visited.push(...slots),
    );
    expect(visited).toContain(9);
    expect(new Set(visited).size).toBe(visited.length);
    expect(visited.length).toBeLessThan(50);
  });

  test('can place any selection, in place and anywhere', async () => {
    const { store, trees, ids } = libraryOf(preset, 3, 2);
    const quadrants = fc.dictionary(fc.stringMatching(/^0[0-3]{0,3}$/), fc.integer({ min: 1, max: 9 }), {
      minKeys: 1,
      maxKeys: 4,
    });
    const share = (min) => fc.integer({ min, max: 50 }).map((percent) => percent / 100);
    const rect = fc.tuple(share(0), share(0), share(7), share(7));
    await fc.assert(
      fc.property(fc.oneof(fc.record({ quadrants }), fc.record({ rect })), fc.boolean(), (region, anywhere) => {
        const placements = patternPlacements(
          store,
          trees[1],
          patternOf({ width: 99, height: 99 }, region).parts,
          anywhere,
        );
        const found = searchPlacements(store, placements, preset.delta, ids, 3);
        expect(found).toHaveLength(3);
        expect(found[0]).toMatchObject({ id: 2, distance: 0 });
      }),
      RUNS,
    );
  });
});

describe('patterns and sub-images, worked out', () => {
  const preset = PRESETS.jomier;
  /** A tree whose first feature is given by each node's rectangle, and whose others are zero. */
  const treeOf = (valueAt) =>
    Uint8Array.from(preset.partition.flatMap(({ rect }) => [valueAt(String(rect)), ...new Array(8).fill(0)]));
  const search = (photo, placementsIn) => {
    const store = new TreeStore(preset);
    store.set(1, photo);
    return searchPlacements(store, placementsIn(store), 'l2', Int32Array.of(1), 1)[0];
  };
  const query = treeOf((rect) => ({ '0,0,0.5,0.5': 100, '0.5,0,0.5,0.5': 200 })[rect] ?? 0);
  const { parts } = patternOf({ width: 99, height: 99 }, { quadrants: { '00': 0.9, '01': 0.1 } });

  test('Δp weighs the selected quadrants, and no other', () => {
    const { distance } = search(
      treeOf(() => 110),
      (store) => patternPlacements(store, query, parts, false),
    );
    expect(distance).toBeCloseTo(0.9 * 10 + 0.1 * 90, 4);
  });

  test('the bounding rectangle moves, and changes size', () => {
    const photo = treeOf((rect) => ({ '0.25,0.75,0.25,0.25': 100, '0.5,0.75,0.25,0.25': 200 })[rect] ?? 0);
    expect(search(photo, (store) => patternPlacements(store, query, parts, true))).toEqual({
      id: 1,
      distance: 0,
      rect: [0.25, 0.75, 0.5, 0.25],
    });
  });

  test("a sub-image matches a quadrant's subtree", () => {
    const photo = treeOf(
      (rect) =>
        ({ '0.5,0.5,0.25,0.25': 100, '0.75,0.5,0.25,0.25': 200 })[rect] ??
        (rect.endsWith('0.125') || rect.startsWith('0.5') || rect.startsWith('0.75') ? 0 : 50),
    );
    expect(search(photo, (store) => subimagePlacements(store, query))).toMatchObject({
      distance: 0,
      rect: [0.5, 0.5, 0.5, 0.5],
    });
  });
});
