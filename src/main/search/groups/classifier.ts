import { cholesky, solve } from './cholesky.ts';

/** A typical photo lies at distance 1. */
const SHARPNESS = 1.5;
/** A photo is shunned once its likeness to what is wanted falls below this share of its likeness to a negative. */
const SHUNNING_MARGIN = 0.9;
const SHUNNING_POWER = 4;

/** The score that each kind of support should get, and how far from it the fit may stray. */
const ROLES = {
  positive: { target: 1, slack: 0.05 },
  /** Wrong results often lie among right ones, which a tight fit would drag down with them. */
  negative: { target: 0, slack: 0.5 },
  /** A result that the user left unmarked, above one that they marked as wrong. */
  passedOver: { target: 1, slack: 1 },
  /** A photo of the library at large. Most are wrong, but any may be right. */
  bystander: { target: 0, slack: 2 },
};

export interface Support {
  role: keyof typeof ROLES;
  /** Its own place among the photos to score. */
  index: number;
  /** From `kernelOf`, for each photo to score. */
  kernel: Float32Array;
}

/** The added 1 gives the regression a constant term. */
export function kernelOf(distances: Float32Array): Float32Array {
  const kernel = new Float32Array(distances.length);
  for (let photo = 0; photo < kernel.length; photo++) kernel[photo] = 1 + Math.exp(-SHARPNESS * distances[photo]);
  return kernel;
}

/** Scores photos by kernel ridge regression: about 1 at a positive, and 0 at a negative and in the library at large. */
export function classify(supports: readonly Support[]): Float64Array {
  const gram = supports.map((support) => {
    const row = new Float64Array(supports.map(({ index }) => support.kernel[index]));
    row[supports.indexOf(support)] += ROLES[support.role].slack;
    return row;
  });
  const coefficients = solve(
    cholesky(gram),
    supports.map(({ role }) => ROLES[role].target),
  );
  const scores = new Float64Array(supports[0].kernel.length);
  supports.forEach(({ kernel }, support) => {
    for (let photo = 0; photo < scores.length; photo++) scores[photo] += coefficients[support] * kernel[photo];
  });
  return scores;
}

/** For each photo, its likeness to the nearest of the supports with one of these roles. */
function nearestOfRoles(supports: readonly Support[], ...roles: Support['role'][]): Float32Array {
  const likeness = new Float32Array(supports[0].kernel.length);
  for (const { kernel } of supports.filter(({ role }) => roles.includes(role))) {
    for (let photo = 0; photo < likeness.length; photo++)
      likeness[photo] = Math.max(likeness[photo], kernel[photo] - 1);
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
