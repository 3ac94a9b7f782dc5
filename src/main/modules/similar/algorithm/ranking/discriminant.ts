// Biased discriminant analysis, after Zhou and Huang.

import { cholesky, type Matrix, solve, solveTransposed } from '../../../../compute/cholesky.ts';
import { dot } from '../../../../compute/embedding/vector.ts';
import { meanOf, sumOf } from '../../../../compute/groups.ts';

/** Shrinkage of each scatter matrix towards the identity. A handful of examples cannot estimate a covariance. */
const POSITIVE_SHRINKAGE = 0.8;
const NEGATIVE_SHRINKAGE = 0.9;

/**
 * The examples span few directions, and all others are stretched alike. So the squared length of an offset d is
 * |axes × d|² + residualWeight × (|d|² - |basis × d|²).
 */
export interface Discriminant {
  basis: Matrix;
  axes: Matrix;
  residualWeight: number;
}

function addScaled(sum: Float64Array, factor: number, vector: Float64Array): void {
  for (let index = 0; index < sum.length; index++) sum[index] += factor * vector[index];
}

/** Gram-Schmidt: orthogonal unit vectors that span the offsets. */
function basisOf(offsets: Matrix): Matrix {
  const basis: Matrix = [];
  for (const offset of offsets) {
    if (basis.length === offset.length) break;
    const rest = offset.slice();
    for (const direction of basis) addScaled(rest, -dot(rest, direction), direction);
    const length = Math.sqrt(dot(rest, rest));
    if (length > 1e-4) basis.push(rest.map((value) => value / length));
  }
  return basis;
}

/** The offsets' scatter in the basis, scaled to a mean variance of 1 over all features, then regularised. */
function scatter(offsets: Matrix, basis: Matrix, shrinkage: number): Matrix {
  const along = basis.map((direction) => Float64Array.from(offsets, (offset) => dot(offset, direction)));
  const variance = sumOf(along.map((row) => dot(row, row))) / offsets[0].length;
  const scale = variance > 1e-9 ? (1 - shrinkage) / variance : 0;
  return along.map((row, i) =>
    Float64Array.from(along, (other, j) => (j > i ? 0 : scale * dot(row, other) + (i === j ? shrinkage : 0))),
  );
}

/**
 * With Sx the positives' scatter about their mean, and Sy the negatives' about that same mean, the metric is
 * Sx⁻¹ Sy Sx⁻¹: the discriminant directions, each weighted by its eigenvalue. Without negatives it is Sx⁻¹.
 */
export function discriminant(positives: readonly number[][], negatives: readonly number[][]): Discriminant {
  const centre = meanOf(positives);
  const [near, far] = [positives, negatives].map((group) =>
    group.map((example) => Float64Array.from(example, (value, feature) => value - centre[feature])),
  );
  const basis = basisOf([...near, ...far]);
  const inFeatures = (coordinates: Float64Array) => {
    const axis = new Float64Array(centre.length);
    for (const [index, direction] of basis.entries()) addScaled(axis, coordinates[index], direction);
    return axis;
  };

  const within = cholesky(scatter(near, basis, POSITIVE_SHRINKAGE));
  if (far.length === 0) {
    const axes = within.map((row, i) =>
      solveTransposed(
        within,
        row.map((_, j) => Number(i === j)),
      ),
    );
    return { basis, axes: axes.map(inFeatures), residualWeight: 1 / POSITIVE_SHRINKAGE };
  }
  const between = cholesky(scatter(far, basis, NEGATIVE_SHRINKAGE));
  const axes = between.map((_, column) =>
    solve(
      within,
      between.map((row) => row[column]),
    ),
  );
  return { basis, axes: axes.map(inFeatures), residualWeight: NEGATIVE_SHRINKAGE / POSITIVE_SHRINKAGE ** 2 };
}
