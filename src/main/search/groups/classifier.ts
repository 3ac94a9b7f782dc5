import { cholesky, solve } from './cholesky.ts';
import { T } from './tune.ts';

/** How many of each there are among the supports, which come in this order. */
export interface Supports {
  positives: number;
  negatives: number;
  /** Photos of the library at large. Most are wrong, but any may be right, so they are trusted little. */
  bystanders: number;
}

const similarity = (distance: number) => Math.exp(-T.sharp * distance);

/**
 * Kernel ridge regression of the positives against the rest. `between` holds the distances among the supports.
 * The result takes the distances from each support to some photos, and scores those: higher is more like the positives.
 */
export function trainClassifier({ positives, negatives }: Supports, between: readonly Float32Array[]) {
  const labelled = positives + negatives;
  const slack = (support: number) => (support < positives ? T.own : support < labelled ? T.ownNeg : T.back);
  // The added 1 gives the regression a constant term.
  const kernel = between.map((row, i) => Float64Array.from(between, (_, j) => 1 + similarity(row[j]) + (i === j ? slack(i) : 0)));
  const coefficients = solve(cholesky(kernel), between.map((_, support) => (support < positives ? 1 : support < labelled ? T.negative : 0)));

  return (distances: readonly Float32Array[]): Float64Array => {
    const scores = new Float64Array(distances[0].length);
    distances.forEach((row, support) => {
      for (let photo = 0; photo < row.length; photo++) scores[photo] += coefficients[support] * (1 + similarity(row[photo]));
    });
    return scores;
  };
}
