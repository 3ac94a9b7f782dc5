import { cholesky, solve } from './cholesky.ts';
import { sumOf } from './groups.ts';

/** A typical photo lies at distance 1. */
const SHARPNESS = 1.5;
/** A photo is shunned once its likeness to what is wanted falls below this share of its likeness to a negative. */
const SHUNNING_MARGIN = 0.9;
const SHUNNING_POWER = 4;

/** The score that each kind of support should get, and how far from it the fit may stray. */
const ROLES = {
  positive: { target: 1, slack: 0.05 },
  negative: { target: 0, slack: 0.05 },
  /** A result that the user left unmarked, above one that they marked as wrong. */
  passedOver: { target: 1, slack: 0.1 },
  /** A photo of the library at large. Most are wrong, but any may be right. */
  bystander: { target: 0, slack: 2 },
};
/** People look less closely further down, so each passed-over result has this much more slack than the last. */
const FADING_ATTENTION = 0.03;

export interface Support {
  role: keyof typeof ROLES;
  /** Its own place among the photos to score. */
  index: number;
  /** From `kernelOf`, for each photo to score. */
  kernel: Float32Array;
}

export function kernelOf(distances: Float32Array): Float32Array {
  const kernel = new Float32Array(distances.length);
  for (let photo = 0; photo < kernel.length; photo++) kernel[photo] = Math.exp(-SHARPNESS * distances[photo]);
  return kernel;
}

/**
 * The same support with a kernel twice as wide. Wrong results lie among right ones: a narrow kernel digs a hole round
 * each, while a wide one learns the direction in which they differ. Without negatives it would blur unlike positives.
 */
export function widened(support: Support): Support {
  const kernel = new Float32Array(support.kernel.length);
  for (let photo = 0; photo < kernel.length; photo++) kernel[photo] = Math.sqrt(support.kernel[photo]);
  return { ...support, kernel };
}

/** Scores photos by kernel ridge regression: about 1 at a positive, and 0 at a negative and in the library at large. */
export function classify(supports: readonly Support[]): Float64Array {
  let passedOver = 0;
  const gram = supports.map(({ role, kernel }, support) => {
    // The added 1 gives the regression a constant term.
    const row = new Float64Array(supports.map(({ index }) => 1 + kernel[index]));
    row[support] += ROLES[role].slack + (role === 'passedOver' ? FADING_ATTENTION * passedOver++ : 0);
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

/** For each photo, its likeness to the nearest of the supports with one of these roles. */
function nearestOfRoles(supports: readonly Support[], ...roles: Support['role'][]): Float32Array {
  const likeness = new Float32Array(supports[0].kernel.length);
  for (const { kernel } of supports.filter(({ role }) => roles.includes(role))) {
    for (let photo = 0; photo < likeness.length; photo++) likeness[photo] = Math.max(likeness[photo], kernel[photo]);
  }
  return likeness;
}

/**
 * Lowers the score of each photo that is clearly nearer to a negative than to anything wanted. The regression alone
 * lowers those too little.
 */
export function shunNegatives(scores: Float64Array, supports: readonly Support[]): void {
  const unwanted = nearestOfRoles(supports, 'negative');
  const wanted = nearestOfRoles(supports, 'positive', 'passedOver');
  for (let photo = 0; photo < scores.length; photo++) {
    const bar = SHUNNING_MARGIN * unwanted[photo];
    if (wanted[photo] < bar && scores[photo] > 0) scores[photo] *= (wanted[photo] / bar) ** SHUNNING_POWER;
  }
}
