import { nearestOthers } from '../../../../compute/vectors/pairs.ts';

export interface Diffusion {
  /** The k of the k-nearest-neighbour graph. */
  neighbours: number;
  /** An edge's weight is exp(-gamma × distance), where typical photos lie 1 apart. */
  gamma: number;
  /** The share of a photo's score that comes from its neighbours. */
  alpha: number;
  iterations: number;
}

/** For each node, the weighted sum of the values at the other ends of its edges, whichever end chose the edge. */
function weightedSums(targets: Int32Array, weights: Float64Array, values: Float64Array): Float64Array {
  const sums = new Float64Array(values.length);
  const k = targets.length / values.length;
  for (let node = 0, edge = 0; node < values.length; node++) {
    const own = values[node];
    let sum = 0;
    for (const last = edge + k; edge < last; edge++) {
      const target = targets[edge];
      const weight = weights[edge];
      sum += weight * values[target];
      sums[target] += weight * own;
    }
    sums[node] += sum;
  }
  return sums;
}

/**
 * Returns a function that diffuses scores over the symmetrised k-nearest-neighbour graph (label propagation), so that a
 * photo among good matches rises and an isolated one sinks. The first `fixed` nodes are clamped.
 */
export function diffusionOver(
  between: readonly Float32Array[],
  fixed: number,
  { neighbours = 24, gamma = 4, alpha = 0.7, iterations = 8 }: Partial<Diffusion> = {},
): (scores: Float64Array) => Float64Array {
  const nodes = between.length;
  const k = Math.min(neighbours, nodes - 1);
  const targets = nearestOthers(between, k);
  const weights = new Float64Array(nodes * k);
  between.forEach((distances, node) => {
    for (let edge = node * k; edge < (node + 1) * k; edge++) {
      weights[edge] = Math.exp(-gamma * distances[targets[edge]]) + Number.EPSILON;
    }
  });

  const degrees = weightedSums(targets, weights, new Float64Array(nodes).fill(1));
  return (scores) => {
    const current = scores.slice();
    for (let step = 0; step < iterations; step++) {
      const sums = weightedSums(targets, weights, current);
      for (let node = fixed; node < nodes; node++) {
        current[node] = (alpha * sums[node]) / degrees[node] + (1 - alpha) * scores[node];
      }
    }
    return current;
  };
}
