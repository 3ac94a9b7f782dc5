// The canvas's distance: the weighted sum of its terms.
import { sumOf } from '../../../compute/groups.ts';

/** A photo is good only if it has every term with at least this share of the greatest weight. */
const REQUIRED = 0.5;
/** Good photos lie within this distance, and all others beyond it. */
export const GOOD = 1;

/** Where the typical photo all but has what a term asks for, it counts as this many times the limit. */
const MIN_TYPICAL = 1.2;

/** Puts terms on one scale, so that equal weights have equal say: 0 is exact, 1 the limit, and 2 the typical photo. */
export function scaleOf(limit: number, typical: number): (distance: number) => number {
  const span = Math.max(typical, MIN_TYPICAL * limit) - limit;
  return (distance) => (distance <= limit ? distance / limit : 1 + (distance - limit) / span);
}

/**
 * `distances` are on that scale. The sum is of squares, so that a photo with
 * something like both parts comes before one with just one of them, however exact.
 */
export function sumOfTerms(distances: readonly number[], weights: readonly number[]): number {
  const distance = Math.sqrt(sumOf(distances.map((own, term) => weights[term] * own * own)) / sumOf(weights));
  const heaviest = Math.max(...weights);
  const isGood = distances.every((own, term) => own <= 1 || weights[term] < REQUIRED * heaviest);
  // Only a light term can take a good photo beyond the limit.
  return isGood ? Math.min(GOOD, distance) : Math.max(distance, GOOD + distance / 100);
}
