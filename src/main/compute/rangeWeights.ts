// Section 6 of Hiransakolwong and Koompaiojn, "Dynamic distance metric for image retrieval systems".
import { type Groups, sumOf } from './groups.ts';

type Vector = ArrayLike<number>;

/** A smaller negative or neutral group has no range. As printed, one negative would cancel every feature. */
export const MIN_GROUP_SIZE = 2;

/** Step 1: the range distance d = u - l of a feature within a group. */
function rangeDistance(group: readonly Vector[], feature: number): number {
  let lower = Infinity;
  let upper = -Infinity;
  for (const member of group) {
    lower = Math.min(lower, member[feature]);
    upper = Math.max(upper, member[feature]);
  }
  return upper - lower;
}

/** Step 2: the shortest of a feature's three range distances, and its group. Ties go to positive, then neutral. */
function shortestRange(groups: Groups<Vector>, feature: number): { group: keyof Groups<Vector>; range: number } {
  const rangeIn = (group: readonly Vector[]) =>
    group.length < MIN_GROUP_SIZE ? Infinity : rangeDistance(group, feature);
  const positive = rangeDistance(groups.positive, feature);
  const neutral = rangeIn(groups.neutral);
  const range = Math.min(positive, neutral, rangeIn(groups.negative));
  return { range, group: range === positive ? 'positive' : range === neutral ? 'neutral' : 'negative' };
}

export interface RangeWeights {
  /** w / Σw for each feature: 0 for one that is cancelled or not among `features`. */
  weights: Float64Array;
  /** The features on which the negatives agree best. */
  cancelled: number[];
}

/** Steps 1 to 3, over the listed features (by default, all) of vectors that are scaled by the library's spread. */
export function rangeWeights(
  groups: Groups<Vector>,
  features: readonly number[] = Array.from(groups.positive[0], (_, feature) => feature),
): RangeWeights {
  const shortest = features.map((feature) => shortestRange(groups, feature));
  const cancelled = features.filter((_, index) => shortest[index].group === 'negative');
  if (cancelled.length > 0 && cancelled.length === features.length) {
    return rangeWeights({ positive: groups.positive, negative: [], neutral: [] }, features);
  }

  const totalRange = sumOf(shortest.map(({ group, range }) => (group === 'negative' ? 0 : range)));
  let kept = shortest.map(({ group, range }) => {
    if (group === 'negative') return 0;
    const weight = 1 - (totalRange > 0 ? range / totalRange : 0);
    return group === 'neutral' ? weight / groups.neutral.length : weight;
  });
  if (sumOf(kept) === 0) kept = shortest.map(({ group }) => (group === 'negative' ? 0 : 1));

  const total = sumOf(kept);
  const weights = new Float64Array(groups.positive[0].length);
  for (let index = 0; index < features.length; index++) weights[features[index]] = kept[index] / total;
  return { weights, cancelled };
}
