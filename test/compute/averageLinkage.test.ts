import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { clusteredVectors } from '../../bench/common/clusteredVectors.ts';
import { averageLinkage, type LinkageRequest } from '../../src/main/compute/clustering/averageLinkage.ts';
import { dot } from '../../src/main/compute/embedding/vector.ts';

const link = (vectors: ArrayLike<number>[], maxDistance: number, more: Partial<LinkageRequest> = {}) =>
  averageLinkage({ count: vectors.length, vectorOf: (row) => vectors[row], maxDistance, ...more });
const atAngles = (...degrees: number[]) =>
  degrees.map((angle) => [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)]);
const sorted = (clusters: number[][]) => clusters.map((rows) => rows.toSorted((a, b) => a - b).join()).sort();

/** The textbook method. `margin` is how nearly one of its decisions went the other way. */
function byDefinition(vectors: Float32Array[], maxDistance: number) {
  let clusters = vectors.map((_, row) => [row]);
  let margin = 1;
  for (;;) {
    const pairs = clusters.flatMap((a, index) =>
      clusters.slice(0, index).map((b) => {
        const sum = a.reduce((all, i) => all + b.reduce((part, j) => part + dot(vectors[i], vectors[j]), 0), 0);
        return { joined: [a, b], distance: 1 - sum / a.length / b.length };
      }),
    );
    const [best, next] = [...pairs, { joined: [], distance: maxDistance }].sort((a, b) => a.distance - b.distance);
    if (next) margin = Math.min(margin, next.distance - best.distance);
    if (best.joined.length === 0) return { clusters, margin };
    clusters = [...clusters.filter((cluster) => !best.joined.includes(cluster)), best.joined.flat()];
  }
}

test('it agrees with the textbook method', async () => {
  const classes = fc.array(fc.nat(4), { maxLength: 17 });
  await fc.assert(
    fc.asyncProperty(classes, fc.nat(), fc.integer({ min: 2, max: 9 }), async (labels, seed, tenths) => {
      const vectors = clusteredVectors(labels, 11, 0.5, seed);
      const { clusters, margin } = byDefinition(vectors, tenths / 10);
      fc.pre(margin > 0.0005);
      expect(sorted(await link(vectors, tenths / 10))).toEqual(sorted(clusters));
    }),
  );
});

test('it finds the classes among more rows than it compares in pairs, while other work goes on', async () => {
  const classes = Array.from({ length: 8000 }, (_, row) => (row < 2000 ? 0 : row % 750));
  let hasTurned = false;
  setImmediate(() => {
    hasTurned = true;
  });
  const clusters = await link(clusteredVectors(classes, 128, 0.7), 0.5);
  expect(hasTurned).toBe(true);
  expect(sorted(clusters)).toEqual(sorted([...Map.groupBy(classes.keys(), (row) => classes[row]).values()]));
  expect(clusters[0]).toContain(0);
});

test('thousands of equal rows make one cluster', async () => {
  expect(await link(Array(7000).fill([0.6, 0.8]), 0.1)).toHaveLength(1);
});

test('rows with a label in common stay apart, also through a third', async () => {
  const labelsOf = (row: number) => (row === 1 ? [] : ['one photo']);
  expect(await link(atAngles(0, 4, 10), 0.5, { labelsOf })).toEqual([[0, 1], [2]]);
});

test('a row that stands for many weighs as many', async () => {
  const vectors = atAngles(0, 20, 55);
  expect(await link(vectors, 0.35)).toEqual([[0, 1, 2]]);
  expect(await link(vectors, 0.35, { sizeOf: (row) => (row === 0 ? 50 : 1) })).toEqual([[0, 1], [2]]);
});

test('it can be cancelled', async () => {
  await expect(link(atAngles(0), 0.5, { signal: AbortSignal.abort() })).rejects.toThrow('aborted');
});
