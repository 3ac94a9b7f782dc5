import { expect, test } from 'vitest';
import { GRID, PATCHES } from '../../../../src/main/compute/embedding/segments.ts';
import { dot, toUnitLength } from '../../../../src/main/compute/embedding/vector.ts';
import { selectionToken } from '../../../../src/main/modules/regions/algorithm/meaning/selection.ts';
import { WHOLE } from '../../../../src/shared/regions.ts';
import { tokenOf } from './things.ts';

const [thing, ground] = [1, 2].map((kind) => toUnitLength(tokenOf(kind)));
const isCentral = (at: number) => at >= 4 && at < 12;
const closeUp = Array.from({ length: PATCHES }, (_, patch) =>
  isCentral(patch % GRID) && isCentral(Math.floor(patch / GRID)) ? thing : ground,
);

test('a loose box stands for its thing, and not for the ground in its corners', () => {
  const token = toUnitLength(selectionToken(closeUp, [0.18, 0.18, 0.64, 0.64]));
  expect(dot(token, thing)).toBeGreaterThan(0.95);
  expect(dot(token, ground)).toBeLessThan(0.2);
});

test('a selection with no surroundings still has a token', () => {
  expect(dot(selectionToken(closeUp, WHOLE), thing)).toBeGreaterThan(0.3);
});
