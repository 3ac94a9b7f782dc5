import { T } from './tune.ts';

interface Link {
  from: number;
  to: number;
  strength: number;
}

/** The indexes of a node's nearest others. Ties go to the earlier. */
function nearestTo(node: number, distances: Float32Array): number[] {
  const nearest: number[] = [];
  let limit = Infinity;
  for (let other = 0; other < distances.length; other++) {
    if (distances[other] >= limit || other === node) continue;
    let at = Math.min(nearest.length, T.links - 1);
    for (; at > 0 && distances[nearest[at - 1]] > distances[other]; at--) nearest[at] = nearest[at - 1];
    nearest[at] = other;
    if (nearest.length === T.links) limit = distances[nearest[T.links - 1]];
  }
  return nearest;
}

/**
 * Lets scores flow between near photos, so that one among good matches rises and a lone look-alike sinks.
 * The first `fixed` nodes are examples, and keep their scores.
 */
export function diffuse(scores: Float64Array, between: readonly Float32Array[], fixed: number): Float64Array {
  const links: Link[] = between.flatMap((distances, from) =>
    nearestTo(from, distances).map((to) => ({ from, to, strength: Math.exp(-T.linkSharp * distances[to]) + 1e-12 })),
  );
  const inflow = (values: Float64Array) => {
    const sums = new Float64Array(values.length);
    for (const { from, to, strength } of links) {
      sums[from] += strength * values[to];
      sums[to] += strength * values[from];
    }
    return sums;
  };

  const totals = inflow(new Float64Array(scores.length).fill(1));
  let current = scores;
  for (let step = 0; step < T.steps; step++) {
    current = inflow(current).map((sum, node) => (node < fixed ? scores[node] : (T.keep * sum) / totals[node] + (1 - T.keep) * scores[node]));
  }
  return current;
}
