import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { measure } from '../../../../src/main/modules/similar/algorithm/features/measure.ts';
import {
  edgeStructure,
  fillWithWater,
  sobelEdges,
  thin,
} from '../../../../src/main/modules/similar/algorithm/features/waterFilling.ts';

const WIDTH = 32;

/** A drawing, inside a blank border. */
function drawn(...rows: string[]) {
  const values = new Uint8Array(WIDTH * (rows.length + 2));
  rows.forEach((row, y) => {
    values.set(
      Array.from(row, (mark) => Number(mark === '#')),
      WIDTH * (y + 1) + 1,
    );
  });
  return { width: WIDTH, height: rows.length + 2, values };
}

/** Zhang and Suen's thinning, as Gonzalez and Woods give it. */
function plainThinning(edges: Uint8Array) {
  const around = [-WIDTH, 1 - WIDTH, 1, WIDTH + 1, WIDTH, WIDTH - 1, -1, -WIDTH - 1];
  const step = (map, isFirst) =>
    map.map((pixel, at) => {
      const ring = around.map((offset) => map[at + offset]);
      const [p2, , p4, , p6, , p8] = ring;
      const neighbours = ring.filter(Boolean).length;
      const transitions = ring.filter((value, index) => !value && ring[(index + 1) % 8]).length;
      const products = isFirst ? p2 * p4 * p6 + p4 * p6 * p8 : p2 * p4 * p8 + p2 * p6 * p8;
      return neighbours >= 2 && neighbours <= 6 && transitions === 1 && products === 0 ? 0 : pixel;
    });
  const next = step(step(edges, true), false);
  return next.every((pixel, at) => pixel === edges[at]) ? next : plainThinning(next);
}

test('Sobel marks both sides of a strong step, and not a faint one', () => {
  const stepOf = (height) => ({
    width: WIDTH,
    height: 4,
    values: Uint8Array.from({ length: 4 * WIDTH }, (_, at) => (at % WIDTH > 3 ? height : 0)),
  });
  expect(sobelEdges(stepOf(33))).toEqual(drawn('  ##', '  ##'));
  expect(sobelEdges(stepOf(32))).toEqual(drawn('', ''));
});

test('thinning equals the plain algorithm', async () => {
  const row = fc.string({ unit: fc.constantFrom('#', '#', '#', ' '), minLength: 30, maxLength: 30 });
  await fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), (rows) => {
      expect(thin(drawn(...rows)).values).toEqual(plainThinning(drawn(...rows).values));
    }),
    { numRuns: 40 },
  );
});

test.each([
  ['a dot', ['#'], [[1, 0]]],
  [
    'two lines',
    ['#####', '', '###'],
    [
      [5, 0],
      [3, 0],
    ],
  ],
  ['a diagonal', ['#', ' #', '  #'], [[3, 0]]],
  ['a staircase', ['##', ' ##', '  ##'], [[6, 0]]],
  ['an arch, from its foot', ['  #', ' # #', '#   #'], [[5, 0]]],
  ['a T', ['#####', '  #', '  #', '  #'], [[6, 1]]],
  ['a cross', ['  #', '  #', '#####', '  #', '  #'], [[5, 2]]],
  ['a ring, both ways round', ['###', '# #', '###'], [[5, 1]]],
])('water fills %s', (_, rows, edges) => {
  expect(fillWithWater(drawn(...rows))).toEqual(edges.map(([time, forks]) => ({ time, forks })));
});

test('the 18 features name the longest edge and the most forked, and bin them all', () => {
  const edges = [
    [3, 0],
    [4, 1],
    [500, 2],
    [40, 90],
  ].map(([time, forks]) => ({ time, forks }));
  expect(edgeStructure(edges)).toEqual([500, 2, 90, 40, ...[1, 1, 0, 0, 1, 0, 1], ...[1, 1, 1, 0, 0, 0, 1]]);
  expect(edgeStructure([])).toEqual(new Array(18).fill(0));
});

test('a horizon is one edge, as long as the picture is wide', () => {
  const rgb = new Uint8Array(3 * 384 * 256).fill(200, 0, 3 * 384 * 100);
  const [time, ...rest] = measure({ width: 384, height: 256, rgb }).edgeStructure;
  expect(Math.abs(time - 190)).toBeLessThanOrEqual(2);
  expect(rest).toEqual([0, 0, time, ...[0, 0, 0, 0, 0, 0, 1], ...[1, 0, 0, 0, 0, 0, 0]]);
});
