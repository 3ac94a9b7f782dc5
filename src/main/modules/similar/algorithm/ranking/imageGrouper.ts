// The paper's baseline: a Euclidean distance weighted by the groups' covariances. It ignores neutrals.

import { meanOf } from '../../../../compute/groups.ts';
import { discriminant } from './discriminant.ts';
import { blend, gatherCandidates } from './scan.ts';
import { exampleValues, featuresOn, type Ranker, type Space, scaledExamples, scalesOf } from './space.ts';

/** A scan weighs each feature alone, so the full metric ranks the photos that are nearest by its diagonal. */
const MIN_CANDIDATES = 3000;

function metricOf(space: Space, features: readonly number[]) {
  const { positive, negative } = scaledExamples(space);
  const pick = (vector: Float32Array) => features.map((feature) => vector[feature]);
  const { basis, axes, residualWeight } = discriminant(positive.map(pick), negative.map(pick));
  const scales = scalesOf(space);
  const query = meanOf(exampleValues(space).positive);

  /** Spreads values for the features that are on over all features, in the store's own units. */
  function inStore(values: ArrayLike<number>, power: number): Float32Array {
    const weights = new Float32Array(scales.length);
    for (const [index, feature] of features.entries()) weights[feature] = values[index] * scales[feature] ** power;
    return weights;
  }
  const terms = [
    ...axes.map((axis) => ({ axis, factor: 1 })),
    ...basis.map((axis) => ({ axis, factor: -residualWeight })),
  ];
  const diagonal = features.map((_, index) =>
    terms.reduce((sum, { axis, factor }) => sum + factor * axis[index] ** 2, residualWeight),
  );

  function measure(ids: readonly number[]): Float32Array {
    const squares = space.store.measure(
      {
        query,
        weights: inStore(
          features.map(() => residualWeight),
          2,
        ),
        power: 2,
      },
      ids,
    );
    for (const { axis, factor } of terms) {
      const along = space.store.measure({ query, weights: inStore(axis, 1), power: 0 }, ids);
      for (let index = 0; index < ids.length; index++) squares[index] += factor * along[index] ** 2;
    }
    return squares.map((square) => Math.sqrt(Math.max(0, square) / features.length));
  }
  return {
    contributions: inStore(diagonal, 0),
    probe: { query, weights: inStore(diagonal, 2), power: 2 as const },
    measure,
  };
}

export const rankByImageGrouper: Ranker = (request) => {
  const metrics = request.spaces.map((space) => metricOf(space, featuresOn(space.schema, request.off)));
  const candidates = gatherCandidates(
    request,
    metrics.map(({ probe }) => probe),
    Math.max(MIN_CANDIDATES, request.count),
  );
  return { ...blend(request, candidates, (space, ids) => metrics[space].measure(ids)), spaceWeights: metrics };
};
