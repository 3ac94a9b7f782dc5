import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cholesky, solve } from '../../../../src/main/compute/cholesky.ts';
import { rangeWeights } from '../../../../src/main/compute/rangeWeights.ts';
import { discriminant } from '../../../../src/main/modules/similar/algorithm/ranking/discriminant.ts';
import { rankByImageGrouper } from '../../../../src/main/modules/similar/algorithm/ranking/imageGrouper.ts';
import { rankByPaper } from '../../../../src/main/modules/similar/algorithm/ranking/paper.ts';
import { libraryOf } from './library.ts';

const near = (...values) => values.map((value) => expect.closeTo(value, 6));
const weigh = (positive, negative: number[][] = [], neutral: number[][] = [], features?) => {
  const { weights, cancelled } = rangeWeights({ positive, negative, neutral }, features);
  return { weights: [...weights], cancelled };
};
/** Two members whose range distances are these. */
const ranging = (...ranges) => [ranges.map(() => 5), ranges.map((range) => 5 + range)];

describe('the paper’s weights', () => {
  test('positives alone: ranges 1, 3 and 4 give 7/8, 5/8 and 4/8, normalised', () => {
    expect(weigh([...ranging(1, 3, 4), [5.5, 6, 7]])).toEqual({ weights: near(7 / 16, 5 / 16, 4 / 16), cancelled: [] });
  });

  test('all three groups, step by step', () => {
    // The shortest ranges are 1 (positive), 1 (negative: cancelled), 2 (neutral) and 5 (positive). Those kept add up
    // to 8, so the weights are 7/8, 0, 6/8 divided among 3 neutrals, and 3/8.
    const neutral = [...ranging(9, 9, 2, 9), [6, 6, 6, 6]];
    expect(weigh(ranging(1, 4, 6, 5), ranging(3, 1, 7, 8), neutral)).toEqual({
      weights: near(7 / 12, 0, 2 / 12, 3 / 12),
      cancelled: [1],
    });
  });

  test('ties go to the positives, then the neutrals', () => {
    expect(weigh(ranging(2, 3), ranging(2, 2), ranging(2, 2))).toEqual({ weights: near(2 / 3, 1 / 3), cancelled: [] });
  });

  test('one negative or neutral takes no part', () => {
    expect(weigh(ranging(1, 3), [[0, 0]], [[9, 9]])).toEqual(weigh(ranging(1, 3)));
  });

  test('features weigh the same when the ranges add up to nothing, or the weights do', () => {
    expect(weigh([[1, 2, 3, 4]], ranging(1, 1, 1, 1)).weights).toEqual([0.25, 0.25, 0.25, 0.25]);
    expect(weigh(ranging(2, 9), ranging(3, 1))).toEqual({ weights: [1, 0], cancelled: [1] });
  });

  test('the positives decide alone when every feature is cancelled', () => {
    expect(weigh(ranging(1, 3), ranging(0, 0))).toEqual(weigh(ranging(1, 3)));
  });

  test('a feature that is switched off is left out of the sums', () => {
    expect(weigh(ranging(1, 50, 3), [], [], [0, 2]).weights).toEqual(near(3 / 4, 0, 1 / 4));
  });

  test('weights are never negative and add up to 1', async () => {
    const vector = fc.array(fc.nat(3), { minLength: 3, maxLength: 3 });
    const group = (minLength) => fc.array(vector, { minLength, maxLength: 4 });
    await fc.assert(
      fc.property(group(1), group(0), group(0), (positive, negative, neutral) => {
        const { weights } = weigh(positive, negative, neutral);
        expect(Math.min(...weights)).toBeGreaterThanOrEqual(0);
        expect(weights.reduce((a, b) => a + b)).toBeCloseTo(1);
      }),
    );
  });
});

test('the paper’s distance is the weighted city-block distance from the positives’ mean, in deviations', () => {
  // The deviations are 10 and 40. The positives' ranges are then 1 and 3, their weights 3/4 and 1/4, their mean (15, 60).
  const rows = [
    [10, 20],
    [10, 100],
    [30, 20],
    [30, 100],
  ];
  const { nearest } = libraryOf(rows, ['hue', 'edges']).rank(rankByPaper, {
    positive: [
      [10, 0],
      [20, 120],
    ],
  });
  expect(nearest.map(({ id }) => id)).toEqual([1, 2, 3, 4]);
  expect(nearest.map(({ distance }) => distance)).toEqual(near(0.625, 0.625, 1.375, 1.375));
});

describe('ImageGrouper’s discriminant', () => {
  function lengthOf({ axes, basis, residualWeight }, [x, y]) {
    const squared = (rows) => rows.reduce((sum, row) => sum + (row[0] * x + row[1] * y) ** 2, 0);
    return Math.sqrt(squared(axes) + residualWeight * (x * x + y * y - squared(basis)));
  }

  test('is Euclidean for one example', () => {
    expect(lengthOf(discriminant([[7, 7]], []), [3, 4]) / lengthOf(discriminant([[7, 7]], []), [1, 0])).toBeCloseTo(5);
  });

  test('forgives the direction in which the positives vary, across features', () => {
    // Regularised, the scatter has variance 1.2 along the diagonal and 0.8 across it.
    const axes = discriminant(
      [
        [0, 0],
        [4, 4],
      ],
      [],
    );
    expect([lengthOf(axes, [1, 1]), lengthOf(axes, [1, -1])]).toEqual(near(Math.sqrt(2 / 1.2), Math.sqrt(2 / 0.8)));
  });

  test('ranks by that length, in deviations', () => {
    // The photos lie one deviation either side of the positives' mean, along the diagonal and across it.
    const rows = [
      [10, 20],
      [30, 100],
      [10, 100],
      [30, 20],
    ];
    const { nearest } = libraryOf(rows, ['hue', 'edges']).rank(rankByImageGrouper, {
      positive: [
        [15, 40],
        [25, 80],
      ],
    });
    expect(nearest.map(({ distance }) => distance ** 2)).toEqual(near(1 / 1.2, 1 / 1.2, 1 / 0.8, 1 / 0.8));
  });

  test('stresses the direction in which the negatives lie', () => {
    const axes = discriminant([[0, 0]], [[3, -3]]);
    expect(lengthOf(axes, [1, -1]) / lengthOf(axes, [1, 1])).toBeCloseTo(Math.sqrt(1.1 / 0.9));
  });
});

test('Cholesky solves a system', () => {
  const matrix = [
    [4, 2, 0],
    [2, 5, 1],
    [0, 1, 3],
  ].map((row) => Float64Array.from(row));
  expect([...solve(cholesky(matrix), [0, -5, 7])]).toEqual(near(1, -2, 3));
});
