import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { clusteredVectors } from '../../bench/common/clusteredVectors.ts';
import { encodeVector } from '../../src/main/compute/embedding/vector.ts';
import { byDistance } from '../../src/main/compute/nearest.ts';
import { nearestOthers, pairDistances } from '../../src/main/compute/vectors/pairs.ts';
import { VectorStore } from '../../src/main/compute/vectors/store.ts';
import { scopeOfIds } from '../../src/main/library/scopes.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';

const distanceOf = ({ query, weights, power }, row) =>
  row.reduce((sum, value, feature) => sum + weights[feature] * Math.abs(value - query[feature]) ** power, 0);

/** Clusters of rows, with long tails, empty bins and a constant feature. */
function world({ seed, length, bytesPerValue, power }, count) {
  const random = seededRandom(seed);
  const largest = 256 ** bytesPerValue - 1;
  const centres = Array.from({ length: 12 }, () => Array.from({ length }, () => random() ** 4 * largest));
  const draw = () =>
    sample(centres, 1, random)[0].map((value, feature) =>
      feature === 1 ? 7 : Math.max(0, Math.min(largest, Math.round(value + (random() - 0.5) ** 3 * largest))),
    );
  const rows = new Map(Array.from({ length: count }, (_, index) => [index + 1, draw()]));
  const weights = Float32Array.from({ length }, () => (random() < 0.2 ? 0 : random() + 0.1));
  const bytesOf = (row) => new Uint8Array((bytesPerValue === 1 ? Uint8Array : Uint16Array).from(row).buffer);
  const load = (ids = [...rows.keys()]) => {
    const store = new VectorStore({ length, bytesPerValue });
    for (const id of ids) store.set(id, bytesOf(rows.get(id)));
    return store;
  };
  const scopeOf = (share) => {
    const allowed = Uint8Array.from({ length: count + 1 }, () => Number(random() < share));
    return { allowed, count: allowed.slice(1).filter(Boolean).length };
  };
  return {
    random,
    rows,
    draw,
    bytesOf,
    load,
    scopeOf,
    probe: () => ({ query: Float32Array.from(draw()), weights, power }),
  };
}

const shapes = fc.record({
  seed: fc.integer(),
  length: fc.constantFrom(1, 5, 37, 70),
  bytesPerValue: fc.constantFrom(1, 2),
  power: fc.constantFrom(1, 2),
});

test('a scan gives what a plain loop gives, within any scope', async () => {
  let [wanted, shared] = [0, 0];
  const sizes = fc.constantFrom(0, 1, 33, 600, 4200);
  await fc.assert(
    fc.property(
      shapes,
      sizes,
      fc.constantFrom(0.02, 0.5, 1),
      fc.constantFrom(1, 20, 5000),
      (shape, size, share, count) => {
        const { rows, load, scopeOf, probe: makeProbe } = world(shape, size);
        const [store, scope, probe] = [load(), scopeOf(share), makeProbe()];
        const exact = [...rows]
          .filter(([id]) => scope.allowed[id])
          .map(([id, row]) => ({ id, distance: distanceOf(probe, row) }))
          .sort(byDistance)
          .slice(0, count);
        const nearest = store.nearest(probe, scope, count);

        expect(nearest.length).toBe(exact.length);
        expect(nearest).toEqual(nearest.toSorted(byDistance));
        const isExact = ({ id, distance }) => Math.abs(distance - distanceOf(probe, rows.get(id))) <= 1e-5 * distance;
        expect(nearest.filter((match) => !scope.allowed[match.id] || !isExact(match))).toEqual([]);
        if (count > size) return;
        wanted += exact.length;
        shared += nearest.filter(({ distance }) => distance <= exact.at(-1)!.distance * 1.00001).length;
      },
    ),
    { numRuns: 120 },
  );
  expect(shared / wanted).toBeGreaterThan(0.995);
});

test('a query far outside the library still finds its exact nearest', () => {
  const { rows, load, scopeOf, probe: makeProbe } = world({ seed: 1, length: 37, bytesPerValue: 2, power: 1 }, 2000);
  const probe = makeProbe();
  probe.query.fill(65_535, 0, 12);
  const exact = [...rows].map(([id, row]) => ({ id, distance: distanceOf(probe, row) })).sort(byDistance);
  expect(
    load()
      .nearest(probe, scopeOf(1), 30)
      .map(({ id }) => id),
  ).toEqual(exact.slice(0, 30).map(({ id }) => id));
});

test('a store that grew, changed and shrank between searches answers as a freshly loaded one', async () => {
  await fc.assert(
    fc.property(shapes, (shape) => {
      const { random, rows, draw, bytesOf, load, scopeOf, probe: makeProbe } = world(shape, 300);
      const [store, scope, probe] = [load([]), scopeOf(1), makeProbe()];
      for (let step = 0; step < 900; step++) {
        const id = 1 + Math.floor(random() * 300);
        rows.set(id, draw());
        if (random() < 0.3) store.delete(id);
        else store.set(id, bytesOf(rows.get(id)));
        if (step % 50 === 0) store.nearest(probe, scope, 5);
      }
      const fresh = load([...rows.keys()].filter((id) => store.has(id)));
      expect(store.spread).toEqual(fresh.spread);
      expect(store.nearest(probe, scope, 25)).toEqual(fresh.nearest(probe, scope, 25));
    }),
    { numRuns: 20 },
  );
});

describe.each([
  ['clustered', 0.6],
  ['unclustered', 0],
])('a sign scan of %s vectors', (_, cosine) => {
  const [size, length] = [5200, 200];
  const ids = Array.from({ length: size }, (_, index) => index + 1);
  const rows = clusteredVectors(
    ids.map((id) => id % 40),
    length,
    cosine,
  ).map((vector) => encodeVector(vector));
  const scopeOf = (isAllowed) => scopeOfIds(ids.filter(isAllowed));
  function load(only = ids) {
    const store = new VectorStore({ length, bytesPerValue: 1, bySigns: true });
    for (const id of only) store.set(id, rows[id - 1]);
    return store;
  }
  const probeAt = (id, power: 1 | 2, weightOf = (_: number) => 1) => ({
    query: Float32Array.from(rows[id - 1]),
    weights: Float32Array.from({ length }, (_, feature) => weightOf(feature)),
    power,
  });

  test('finds nearly all of the nearest in scope, at their exact distances, under any weights', () => {
    const store = load();
    const scopes = [scopeOf(() => true), scopeOf((id) => id % 7 > 0 && id > 600), scopeOf((id) => id % 9 === 0)];
    const probes = [1, 2, 3].flatMap((id) => [
      probeAt(id, 2),
      probeAt(id, 1, (feature) => feature % 3),
      probeAt(id, 2, (feature) => Number(feature < 5)),
    ]);
    const shares = probes.flatMap((probe) => {
      const distances = rows.map((row) => distanceOf(probe, row));
      return scopes.map((scope) => {
        const worst = Float64Array.from(distances.filter((_, index) => scope.allowed[index + 1])).sort()[49];
        const nearest = store.nearest(probe, scope, 50);
        expect(nearest.filter(({ id, distance }) => !scope.allowed[id] || distance !== distances[id - 1])).toEqual([]);
        return nearest.filter(({ distance }) => distance <= worst).length / 50;
      });
    });
    expect(shares.reduce((sum, share) => sum + share) / shares.length).toBeGreaterThan(0.99);
  });

  test('misses none when only a few are wanted', () => {
    const [store, scope] = [load(), scopeOf(() => true)];
    for (const probe of ids.slice(0, 60).map((id) => probeAt(id, 2))) {
      const distances = store.nearest(probe, scope, 5).map(({ distance }) => distance);
      expect(distances).toEqual([...store.measure(probe, ids).sort().subarray(0, 5)]);
    }
  });

  test('answers as a freshly loaded one after it grew and shrank', () => {
    const [store, scope] = [load([]), scopeOf(() => true)];
    for (const id of ids.toReversed()) {
      store.set(id, rows[id - 1]);
      if (id % 10 === 0) store.delete(id + 3);
      if (id % 700 === 0) store.nearest(probeAt(id, 2), scope, 5);
    }
    const fresh = load(ids.filter((id) => store.has(id)));
    for (const probe of [probeAt(1, 2), probeAt(size, 2)])
      expect(store.nearest(probe, scope, 60)).toEqual(fresh.nearest(probe, scope, 60));
  });
});

test('each node’s nearest others are those of a plain sort, with ties to the earlier', () => {
  const tables = fc.integer({ min: 2, max: 13 }).chain((nodes) => {
    const sized = { minLength: nodes, maxLength: nodes };
    return fc.tuple(fc.array(fc.array(fc.nat(4), sized), sized), fc.nat(nodes - 1));
  });
  fc.assert(
    fc.property(tables, ([table, count]) => {
      const plain = table.flatMap((row, node) =>
        [...row.keys()]
          .filter((other) => other !== node)
          .sort((a, b) => row[a] - row[b])
          .slice(0, count)
          .sort((a, b) => a - b),
      );
      expect([
        ...nearestOthers(
          table.map((row) => Float32Array.from(row)),
          count,
        ),
      ]).toEqual(plain);
    }),
  );
});

test('a weighted sum adds the listed rows, each times its factor', () => {
  const store = new VectorStore({ length: 9, bytesPerValue: 1 });
  for (const id of [1, 2, 3])
    store.set(
      id,
      Uint8Array.from({ length: 9 }, (_, feature) => 80 * id + feature),
    );
  expect([...store.weightedSum([3, 1], Float32Array.of(0.5, 2))]).toEqual(
    Array.from({ length: 9 }, (_, feature) => 280 + 2.5 * feature),
  );
  expect([...store.weightedSum([], new Float32Array(0))]).toEqual(new Array(9).fill(0));
});

test('the spread is the mean and standard deviation of each feature, and a missing photo measures NaN', () => {
  const store = new VectorStore({ length: 2, bytesPerValue: 1 });
  store.set(3, Uint8Array.of(10, 5));
  store.set(8, Uint8Array.of(30, 5));
  expect(store.spread).toEqual({ means: Float32Array.of(20, 5), deviations: Float32Array.of(10, 0) });
  const probe = { query: Float32Array.of(20, 0), weights: Float32Array.of(2, 1) };
  expect([...store.measure({ ...probe, power: 0 }, [3, 4, 8])]).toEqual([-15, Number.NaN, 25]);
});

test('distances between pairs are within 1% of a typical one of the plain sums', async () => {
  await fc.assert(
    fc.property(shapes, fc.integer({ min: 1, max: 11 }), (shape, count) => {
      const { rows, load, bytesOf, probe: makeProbe } = world({ ...shape, length: shape.length + 30 }, 200);
      const probe = makeProbe();
      const ids = [...rows.keys()].slice(0, 11);
      const members = ids.map((id) => (id % 2 ? id : bytesOf(rows.get(id))));
      const plain = ids.map((from) => ids.map((to) => distanceOf({ ...probe, query: rows.get(from) }, rows.get(to))));
      const errors = pairDistances([{ ...probe, store: load(), members }], count).flatMap((row, from) =>
        Array.from(row, (distance, to) => Math.abs(distance - plain[from][to])),
      );
      expect(errors).toHaveLength(count * 11);
      expect(Math.max(...errors)).toBeLessThan(0.01 * Math.max(...plain.flat()));
    }),
    { numRuns: 30 },
  );
});
