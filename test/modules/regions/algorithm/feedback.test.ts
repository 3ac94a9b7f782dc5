import { expect, test } from 'vitest';
import { type DescribeArea, learnFeedback } from '../../../../src/main/modules/regions/algorithm/feedback.ts';
import { patternOf, shares } from '../../../../src/main/modules/regions/algorithm/pattern.ts';

const pattern = patternOf({ width: 99, height: 99 }, { quadrants: { '00': 1, '01': 1 } });
/** For each photo, two features of its left quadrant and two of its right. The query has no id. */
const FEATURES = {
  undefined: [50, 50, 50, 50],
  1: [52, 48, 150, 0],
  2: [49, 51, 0, 140],
  3: [50, 50, 90, 90],
  4: [90, 90, 50, 50],
  5: [95, 95, 50, 50],
  6: [10, 10, 50, 50],
  7: [120, 0, 120, 0],
};
const describeArea: DescribeArea = ([x], photoId) => FEATURES[`${photoId}`].slice(x ? 2 : 0, x ? 4 : 2);

function feedbackFrom({ positive = [], negative = [], neutral = [] }: Record<string, number[]>) {
  const judgements = (ids) => ids.map((photoId) => ({ photoId, rect: pattern.bounds }));
  const feedback = learnFeedback(
    { positive: judgements(positive), negative: judgements(negative), neutral: judgements(neutral) },
    pattern,
    describeArea,
    [1, 2, 3, 4, 5, 6, 7],
  );
  const level = (ids: number[]) => Array.from(ids, (id) => ({ id, distance: 1, rect: pattern.bounds }));
  const order = (...ids) => feedback.rerank(level(ids)).map(({ id }) => id);
  return { weights: shares(feedback.pattern.parts), order };
}

test('the quadrant on which the liked results agree gains weight', () => {
  const { weights, order } = feedbackFrom({ positive: [1, 2] });
  expect(weights['00']).toBeGreaterThan(0.7);
  expect(weights['00'] + weights['01']).toBeCloseTo(1);
  expect(order(4, 3)).toEqual([3, 4]);
});

test('one unliked result pushes its like down, and the quadrant that tells it apart gains', () => {
  const { weights, order } = feedbackFrom({ negative: [5] });
  expect(order(4, 6)).toEqual([6, 4]);
  expect(weights['00']).toBeGreaterThan(weights['01']);
});

test('what a neutral result shares with the query counts for less', () => {
  expect(feedbackFrom({ neutral: [5] }).weights['01']).toBeLessThan(0.45);
});
