import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  holderOf,
  moved,
  namesAt,
  quadrantsBetween,
  quadrantsUnder,
  resized,
  withSelected,
} from '../../src/renderer/region/editing.ts';
import { rect as rectSchema } from '../../src/shared/contract/query.ts';
import { cellRect, quadrantRect } from '../../src/shared/regions.ts';

const anyName = fc.constantFrom(...[1, 2, 3].flatMap(namesAt));

test('each cell of a grid has the name of the quadrant that lies there', () => {
  for (const level of [1, 2, 3]) {
    expect(namesAt(level).map(quadrantRect)).toEqual(namesAt(level).map((_, cell) => cellRect(cell, 2 ** level)));
  }
  expect(namesAt(2)[5]).toBe('003');
});

test('toggles at mixed levels select exactly the area that was painted, with no quadrant inside another', async () => {
  await fc.assert(
    fc.property(fc.array(fc.tuple(anyName, fc.boolean())), (toggles) => {
      const quadrants = toggles.reduce((now, [name, selected]) => withSelected(now, [name], selected), {});
      for (const leaf of namesAt(3)) {
        const painted = toggles.findLast(([name]) => leaf.startsWith(name))?.[1] ?? false;
        expect(Object.keys(quadrants).filter((name) => leaf.startsWith(name))).toHaveLength(Number(painted));
        expect(holderOf(quadrants, leaf) !== undefined).toBe(painted);
      }
    }),
    { numRuns: 50 },
  );
});

test('what is left of a split quadrant keeps its weight', () => {
  expect(withSelected({ '00': 0.9, '03': 0.1 }, ['003'], false)).toEqual({
    '000': 0.9,
    '001': 0.9,
    '002': 0.9,
    '03': 0.1,
  });
});

test('a sweep covers the block between two cells, and a small rectangle snaps to the cell under it', () => {
  expect(quadrantsBetween(6, 1, 2)).toEqual(['001', '010', '003', '012']);
  expect(quadrantsUnder([0.8, 0.1, 0.1, 0.1], 1)).toEqual(['01']);
});

test('no drag takes a rectangle out of the photo', async () => {
  const shift = fc.double({ min: -1, max: 1, noNaN: true });
  const handle = fc.constantFrom('inside', 'n', 'e', 's', 'w', 'nw', 'ne', 'se', 'sw');
  await fc.assert(
    fc.property(fc.array(fc.tuple(handle, shift, shift)), (drags) => {
      const rect = drags.reduce(
        (now, [handle, dx, dy]) => (handle === 'inside' ? moved(now, [dx, dy]) : resized(now, handle, [dx, dy])),
        rectSchema.parse([0.2, 0.3, 0.4, 0.5]),
      );
      expect(rectSchema.safeParse(rect).success).toBe(true);
    }),
  );
});
