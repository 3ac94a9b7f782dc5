/** How many of its nearest each photo is linked to. */
const LINKS = 24;
/** A link's strength falls by a factor of e^4 over the distance between typical photos. */
const SHARPNESS = 4;
/** The share of a photo's score that comes from its neighbours. */
const FROM_NEIGHBOURS = 0.7;
const STEPS = 8;

/** Fills `nearest` with the indexes of a node's nearest others. Ties go to the earlier. */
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
 * Returns a function that lets scores flow between near photos, so that one among good matches rises and a lone
 * look-alike sinks. The first `fixed` nodes keep their scores.
 */
export function diffusionOver(between: readonly Float32Array[], fixed: number): (scores: Float64Array) => Float64Array {
  const nodes = between.length;
  const each = Math.min(LINKS, nodes - 1);
  const ends = new Int32Array(nodes * each);
  const strengths = new Float64Array(nodes * each);
  between.forEach((distances, node) => {
    if (each > 0) findNearest(node, distances, ends.subarray(node * each, (node + 1) * each));
    for (let link = node * each; link < (node + 1) * each; link++) {
      strengths[link] = Math.exp(-SHARPNESS * distances[ends[link]]) + Number.EPSILON;
    }
  });

  function inflow(values: Float64Array): Float64Array {
    const sums = new Float64Array(nodes);
    for (let node = 0, link = 0; node < nodes; node++) {
      for (const last = link + each; link < last; link++) {
        sums[node] += strengths[link] * values[ends[link]];
        sums[ends[link]] += strengths[link] * values[node];
      }
    }
    return sums;
  }

  const totals = inflow(new Float64Array(nodes).fill(1));
  return (scores) => {
    const current = scores.slice();
    for (let step = 0; step < STEPS; step++) {
      const sums = inflow(current);
      for (let node = fixed; node < nodes; node++) {
        current[node] = (FROM_NEIGHBOURS * sums[node]) / totals[node] + (1 - FROM_NEIGHBOURS) * scores[node];
      }
    }
    return current;
  };
}
