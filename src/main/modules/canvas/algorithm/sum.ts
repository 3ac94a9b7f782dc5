// The canvas's distance: the weighted sum of its terms.
import { sumOf } from '../../../compute/groups.ts';

/** A photo is good only if it has every term with at least this share of the greatest weight. */
const REQUIRED = 0.5;
/** Good photos lie within this distance, and all others beyond it. */
export const GOOD = 1;

/**
 * Each of `distances` is a multiple of the most that its term allows. The sum is of squares, so that a photo with
 * something like both parts comes before one with just one of them, however exact.
 */
export function sumOfTerms(distances: readonly number[], weights: readonly number[]): number {
  const distance = Math.sqrt(sumOf(distances.map((own, term) => weights[term] * own * own)) / sumOf(weights));
  const heaviest = Math.max(...weights);
  const isGood = distances.every((own, term) => own <= 1 || weights[term] < REQUIRED * heaviest);
  // Only a light term can take a good photo beyond the limit.
  return isGood ? Math.min(GOOD, distance) : Math.max(distance, GOOD + distance / 100);
}
