import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { dot } from '../../src/main/compute/embedding/vector.ts';
import { balance, quantiseRows } from '../../src/main/models/graph/layers.ts';

const floats = (length: number) =>
  fc.float32Array({ minLength: length, maxLength: length, min: -8, max: 8, noNaN: true });

test('rounded weights are within half a step, and no pair can overflow 16 bits', async () => {
  await fc.assert(
    fc.property(floats(12), (weight) => {
      const { codes, steps } = quantiseRows(weight, 3);
      for (const [index, value] of weight.entries()) {
        const [row, column] = [index >> 2, index & 3];
        const code = codes[column * 3 + row];
        expect(Math.abs(code * steps[row] - value)).toBeLessThanOrEqual(steps[row] * 0.501);
        expect(2 * 255 * Math.abs(code)).toBeLessThan(2 ** 15);
      }
    }),
  );
});

test('balancing a norm with the next layer changes no output', async () => {
  await fc.assert(
    fc.property(floats(4), floats(4), floats(4), floats(4), (gain, offset, weight, input) => {
      const output = (norm, next) =>
        dot(
          input.map((x, at) => x * norm.weight[at] + norm.bias[at]),
          next.weight,
        );
      const layers = [
        { weight: gain, bias: offset },
        { weight, bias: new Float32Array(1) },
      ] as const;
      expect(output(...balance(...layers))).toBeCloseTo(output(...layers), 2);
    }),
  );
});
