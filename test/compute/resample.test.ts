import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { resample } from '../../src/main/compute/resample.ts';

const overlap = (index, start, end) => Math.max(0, Math.min(end, index + 1) - Math.max(start, index)) / (end - start);

function areaMean(source, [left, top, right, bottom], channel) {
  let mean = 0;
  for (let y = 0; y < source.height; y++) {
    for (let x = 0; x < source.width; x++) {
      mean += overlap(x, left, right) * overlap(y, top, bottom) * source.rgb[(y * source.width + x) * 3 + channel];
    }
  }
  return mean;
}

const side = fc.integer({ min: 1, max: 20 });
const picture = fc
  .tuple(side, side)
  .chain(([width, height]) =>
    fc
      .uint8Array({ minLength: width * height * 3, maxLength: width * height * 3 })
      .map((rgb) => ({ width, height, rgb })),
  );
const span = fc
  .uniqueArray(fc.integer({ min: 0, max: 97 }), { minLength: 2, maxLength: 2 })
  .map(([a, b]) => [Math.min(a, b) / 97, Math.abs(a - b) / 97]);

test('each new pixel is the mean of the area that it covers, fractions of pixels included', async () => {
  await fc.assert(
    fc.property(picture, side, side, span, span, (source, width, height, [x, across], [y, down]) => {
      const { rgb } = resample(source, { width, height }, [x, y, across, down]);
      const atX = (column) => (x + (across * column) / width) * source.width;
      const atY = (row) => (y + (down * row) / height) * source.height;
      const errors = Array.from(rgb, (value, index) => {
        const [column, row] = [Math.floor(index / 3) % width, Math.floor(index / 3 / width)];
        return Math.abs(value - areaMean(source, [atX(column), atY(row), atX(column + 1), atY(row + 1)], index % 3));
      });
      expect(Math.max(...errors)).toBeLessThan(0.501);
    }),
  );
});

test('a rectangle with no extent, on the far corner, gives the corner pixel', () => {
  const source = { width: 2, height: 1, rgb: Uint8Array.of(1, 2, 3, 40, 50, 60) };
  expect([...resample(source, { width: 2, height: 1 }, [1, 1, 0, 0]).rgb]).toEqual([40, 50, 60, 40, 50, 60]);
});
