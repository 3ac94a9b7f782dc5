import { cholesky, solve } from '../../../../compute/cholesky.ts';
import { sumOf } from '../../../../compute/groups.ts';

/** The kernel is exp(-GAMMA × distance), where a typical photo lies at distance 1. */
const GAMMA = 1.5;
/** A photo is penalised once its similarity to the positives falls below this share of that to a negative. */
const PENALTY_MARGIN = 0.9;
const PENALTY_EXPONENT = 4;

/** Each kind of support's regression target, and its ridge term: the larger, the looser the fit. */
const ROLES = {
  positive: { target: 1, ridge: 0.05 },
  negative: { target: 0, ridge: 0.05 },
  /** A result that the user left unmarked, above one that they marked as wrong. */
  implicitPositive: { target: 1, ridge: 0.1 },
  /** A sampled photo of the library. Most are wrong, but any may be right. */
  unlabelled: { target: 0, ridge: 2 },
};
/** People look less closely further down, so each implicit positive has this much more ridge than the last. */
const RIDGE_PER_RANK = 0.03;

export interface Support {
  role: keyof typeof ROLES;
  /** Its own index among the photos to score. */
  index: number;
  /** From `kernelOf`, for each photo to score. */
  kernel: Float32Array;
}

export function kernelOf(distances: Float32Array): Float32Array {
  const kernel = new Float32Array(distances.length);
  for (let photo = 0; photo < kernel.length; photo++) kernel[photo] = Math.exp(-GAMMA * distances[photo]);
  return kernel;
}

/**
 * The same support with twice the bandwidth. Wrong results lie among right ones: a narrow kernel only suppresses the
 * neighbourhood of each, while a wide one learns the direction in which they differ. Without negatives it would blur
 * unlike positives.
 */
export function widened(support: Support): Support {
  const kernel = new Float32Array(support.kernel.length);
  for (let photo = 0; photo < kernel.length; photo++) kernel[photo] = Math.sqrt(support.kernel[photo]);
  return { ...support, kernel };
}

/** Scores photos by kernel ridge regression: about 1 at a positive, and 0 at a negative or an unlabelled photo. */
export function classify(supports: readonly Support[]): Float64Array {
  let implicitRank = 0;
  const gram = supports.map(({ role, kernel }, support) => {
    // The added 1 gives the regression a constant term.
    const row = new Float64Array(supports.map(({ index }) => 1 + kernel[index]));
    row[support] += ROLES[role].ridge + (role === 'implicitPositive' ? RIDGE_PER_RANK * implicitRank++ : 0);
    return row;
  });
  const coefficients = solve(
    cholesky(gram),
    supports.map(({ role }) => ROLES[role].target),
  );
  const scores = new Float64Array(supports[0].kernel.length).fill(sumOf(coefficients));
  supports.forEach(({ kernel }, support) => {
    for (let photo = 0; photo < scores.length; photo++) scores[photo] += coefficients[support] * kernel[photo];
  });
  return scores;
}

/** For each photo, its greatest kernel value over the supports with one of these roles. */
function maxSimilarity(supports: readonly Support[], ...roles: Support['role'][]): Float32Array {
  const similarity = new Float32Array(supports[0].kernel.length);
  for (const { kernel } of supports.filter(({ role }) => roles.includes(role))) {
    for (let photo = 0; photo < similarity.length; photo++)
      similarity[photo] = Math.max(similarity[photo], kernel[photo]);
  }
  return similarity;
}

/**
 * Lowers the score of each photo that is clearly nearer to a negative than to any positive. The regression alone
 * lowers those too little.
 */
export function penaliseNearNegatives(scores: Float64Array, supports: readonly Support[]): void {
  const toNegative = maxSimilarity(supports, 'negative');
  const toPositive = maxSimilarity(supports, 'positive', 'implicitPositive');
  for (let photo = 0; photo < scores.length; photo++) {
    const threshold = PENALTY_MARGIN * toNegative[photo];
    if (toPositive[photo] < threshold && scores[photo] > 0)
      scores[photo] *= (toPositive[photo] / threshold) ** PENALTY_EXPONENT;
  }
}
