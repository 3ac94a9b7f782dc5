export interface Diffusion {
  /** The k of the k-nearest-neighbour graph. */
  neighbours: number;
  /** An edge's weight is exp(-gamma × distance), where typical photos lie 1 apart. */
  gamma: number;
  /** The share of a photo's score that comes from its neighbours. */
  alpha: number;
  iterations: number;
}

/** Fills `nearest` with the indexes of a node's nearest others. Ties go to the earlier. For so few, `Nearest` is half as fast. */
function findNearest(node: number, distances: Float32Array, nearest: Int32Array): void {
  let found = 0;
  let limit = Infinity;
  for (let other = 0; other < distances.length; other++) {
    const distance = distances[other];
    if (distance >= limit || other === node) continue;
    let at = found < nearest.length ? found++ : found - 1;
    for (; at > 0 && distances[nearest[at - 1]] > distance; at--) nearest[at] = nearest[at - 1];
    nearest[at] = other;
    if (found === nearest.length) limit = distances[nearest[found - 1]];
  }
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
  const targets = new Int32Array(nodes * k);
  const weights = new Float64Array(nodes * k);
  between.forEach((distances, node) => {
    if (k > 0) findNearest(node, distances, targets.subarray(node * k, (node + 1) * k));
    for (let edge = node * k; edge < (node + 1) * k; edge++) {
      weights[edge] = Math.exp(-gamma * distances[targets[edge]]) + Number.EPSILON;
    }
  });

  function weightedSums(values: Float64Array): Float64Array {
    const sums = new Float64Array(nodes);
    for (let node = 0, edge = 0; node < nodes; node++) {
      for (const last = edge + k; edge < last; edge++) {
        sums[node] += weights[edge] * values[targets[edge]];
        sums[targets[edge]] += weights[edge] * values[node];
      }
    }
    return sums;
  }

  const degrees = weightedSums(new Float64Array(nodes).fill(1));
  return (scores) => {
    const current = scores.slice();
    for (let step = 0; step < iterations; step++) {
      const sums = weightedSums(current);
      for (let node = fixed; node < nodes; node++) {
        current[node] = (alpha * sums[node]) / degrees[node] + (1 - alpha) * scores[node];
      }
    }
    return current;
  };
}
