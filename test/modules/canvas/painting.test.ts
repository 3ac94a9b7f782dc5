import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sumOfTerms } from '../../../src/main/modules/canvas/algorithm/sum.ts';
import { extend, newStroke, withoutPaint, withPaint } from '../../../src/renderer/canvas/painting.ts';
import { parseHex, toOklab, withShares } from '../../../src/shared/colours.ts';
import { type CanvasPart, canvasQuery } from '../../../src/shared/contract/canvas.ts';
import { MAX_CANVAS_PARTS } from '../../../src/shared/limits.ts';
import { paletteOf } from '../../../src/shared/palette.ts';

const fraction = fc.double({ min: 0, max: 1, noNaN: true });
const point = fc.tuple(fraction, fraction);

function line(from: [number, number], to: [number, number], size = 0.1) {
  const stroke = newStroke();
  extend(stroke, from, to, size);
  return stroke;
}

test('any strokes make a query that the engine takes, and the eraser leaves nothing', async () => {
  const strokes = fc.array(fc.tuple(point, point, fc.constantFrom('#ff0000', '#00ff00', '#0000ff')), {
    minLength: 1,
    maxLength: 30,
    size: 'max',
  });
  await fc.assert(
    fc.asyncProperty(strokes, async (drawn) => {
      const parts = drawn.reduce<CanvasPart[]>((now, [from, to, colour]) => withPaint(now, line(from, to), colour), []);
      expect(canvasQuery.parse({ parts }).parts.length).toBeGreaterThan(0);
      expect(parts.length).toBeLessThanOrEqual(MAX_CANVAS_PARTS);
      expect(withoutPaint(parts, newStroke().fill(1))).toEqual([]);
    }),
    { numRuns: 10 },
  );
});

test('a stroke joins the last paint only where it touches it in the same colour', () => {
  const first = withPaint([], line([0.1, 0.1], [0.4, 0.1]), '#ff0000');
  expect(withPaint(first, line([0.4, 0.1], [0.4, 0.5]), '#ff0000')).toHaveLength(1);
  expect(withPaint(first, line([0.4, 0.1], [0.4, 0.5]), '#0000ff')).toHaveLength(2);
  expect(withPaint(first, line([0.8, 0.8], [0.9, 0.9]), '#ff0000')).toHaveLength(2);
});

test('shares are positive, and never come to more than the photo', async () => {
  const share = fc.option(fc.double({ min: 0.01, max: 100, noNaN: true }), { nil: undefined });
  await fc.assert(
    fc.asyncProperty(fc.array(share, { minLength: 1, maxLength: 5 }), async (given) => {
      const shares = withShares(given.map((share) => ({ colour: '#000000', share }))).map(({ share }) => share);
      expect(Math.min(...shares)).toBeGreaterThan(0);
      expect(shares.reduce((sum, share) => sum + share)).toBeLessThan(1.000001);
    }),
  );
});

test('a photo that lacks a part never comes before one that has them all', async () => {
  const within = fc.tuple(fraction, fraction);
  await fc.assert(
    fc.asyncProperty(within, fraction, fraction, async (both, one, beyond) => {
      expect(sumOfTerms(both, [1, 1])).toBeLessThan(sumOfTerms([one, 1.001 + beyond], [1, 1]));
    }),
  );
});

test('colours are read as people write them', () => {
  expect(['#E6C81E', 'e6c81e', '#fc0', 'yellow', '#12345', ''].map(parseHex)).toEqual([
    '#e6c81e',
    '#e6c81e',
    '#ffcc00',
    ...Array(3).fill(undefined),
  ]);
  expect(toOklab(255, 255, 255).map((value) => Math.round(1000 * Math.abs(value)))).toEqual([1000, 0, 0]);
});

test('a palette has the shares of its colours, a small vivid one too, and ignores what is transparent', () => {
  const pixels = (count: number, rgba: number[]) => Array(count).fill(rgba).flat();
  const rgba = [...pixels(95, [30, 80, 160, 255]), ...pixels(5, [200, 30, 30, 255]), ...pixels(50, [0, 255, 0, 0])];
  expect(paletteOf(rgba)).toEqual([
    { colour: '#1e50a0', share: 0.95 },
    { colour: '#c81e1e', share: 0.05 },
  ]);
});
