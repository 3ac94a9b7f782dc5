// The paper's baseline: biased discriminant analysis, after Zhou and Huang. It ignores neutrals.
import { cholesky, type Matrix, solve, solveTransposed } from './cholesky.ts';
import { meanOf, sumOf } from './groups.ts';
import { blend, gather } from './scan.ts';
import { exampleValues, featuresOn, type Ranker, type Space, scaledExamples, scalesOf } from './space.ts';

/** How far each scatter is drawn towards a sphere. A handful of examples cannot fill a covariance. */
const POSITIVE_REGULARISATION = 0.8;
const NEGATIVE_REGULARISATION = 0.9;
/** The full distance costs the square of the features, so it ranks only the nearest by its diagonal. */
const POOL = 3000;

/** The regularised scatter of the examples about a centre, scaled to a mean variance of 1. */
function scatter(examples: readonly number[][], centre: Float32Array, regularisation: number): Matrix {
  const matrix = Array.from(centre, () => new Float64Array(centre.length));
  for (const example of examples) {
    const offsets = Float64Array.from(example, (value, feature) => value - centre[feature]);
    matrix.forEach((row, i) => {
      for (let j = 0; j <= i; j++) row[j] += offsets[i] * offsets[j];
    });
  }
  const variance = sumOf(matrix.map((row, i) => row[i])) / centre.length;
  const scale = variance > 1e-9 ? (1 - regularisation) / variance : 0;
  return matrix.map((row, i) => row.map((value, j) => scale * value + (i === j ? regularisation : 0)));
}

/**
 * The rows of A, where the distance is |A (x - q)|². With Sx the positives' scatter about their mean q, and Sy the
 * negatives' about q too, AᵀA = Sx⁻¹ Sy Sx⁻¹: the discriminant directions, each weighted by its eigenvalue.
 * Without negatives, AᵀA = Sx⁻¹.
 */
export function discriminant(positives: readonly number[][], negatives: readonly number[][]): Matrix {
  const centre = meanOf(positives);
  const within = cholesky(scatter(positives, centre, POSITIVE_REGULARISATION));
  if (negatives.length === 0) return within.map((row, i) => solveTransposed(within, row.map((_, j) => Number(i === j))));
  const between = cholesky(scatter(negatives, centre, NEGATIVE_REGULARISATION));
  return between.map((_, column) => solve(within, between.map((row) => row[column])));
}

function metricOf(space: Space, features: readonly number[]) {
  const { positive, negative } = scaledExamples(space);
  const pick = (vector: Float32Array) => features.map((feature) => vector[feature]);
  const scales = scalesOf(space);
  const parts = new Float64Array(scales.length);
  const axes = discriminant(positive.map(pick), negative.map(pick)).map((row) => {
    const axis = new Float32Array(scales.length);
    features.forEach((feature, index) => {
      axis[feature] = row[index] * scales[feature];
      parts[feature] += row[index] ** 2;
    });
    return axis;
  });
  const query = meanOf(exampleValues(space).positive);
  const weights = scales.map((scale, feature) => parts[feature] * scale ** 2);

  function measure(ids: readonly number[]): Float32Array {
    const squares = new Float32Array(ids.length);
    for (const axis of axes) {
      const along = space.store.measure({ query, weights: axis, power: 0 }, ids);
      for (let index = 0; index < ids.length; index++) squares[index] += along[index] * along[index];
    }
    return squares.map((square) => Math.sqrt(square / axes.length));
  }
  return { parts, diagonal: { query, weights, power: 2 as const }, measure };
}

export const rankByImageGrouper: Ranker = (request) => {
  const metrics = request.spaces.map((space) => metricOf(space, featuresOn(space.layout, request.off)));
  const candidates = gather(request, metrics.map(({ diagonal }) => diagonal), Math.max(POOL, request.count));
  return { ...blend(request, candidates, (space, ids) => metrics[space].measure(ids)), weighings: metrics };
};
