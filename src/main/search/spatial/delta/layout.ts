// Whole-photo search, by multi-level filtering.
import type { DeltaName } from '../../../../shared/contract/spatial.ts';
import { Nearest, type Neighbour } from '../../nearest.ts';
import type { Term, TreeStore } from './store.ts';
import { nodeWeights } from './summaries.ts';

/** Two summaries are each rounded to whole numbers. */
const ROUNDING = 1;
/** Keeps a bound below the distance in spite of floating-point error. */
const SAFETY = 0.9999;
/** So many photos for each one asked for are tried first. */
const PROMISING = 3;

export interface LayoutSearch {
  tree: Uint8Array;
  delta: DeltaName;
  count: number;
  radius?: number;
  exhaustive?: boolean;
}

/** The terms of Δ between homologous nodes, level by level, and of two ever tighter lower bounds of it. */
export function layoutTerms(store: TreeStore, tree: Uint8Array): { terms: Term[]; bounds: Term[][] } {
  const row = store.layOut(tree);
  const weights = nodeWeights(store.preset);
  const total = weights.reduce((sum, weight) => sum + weight);
  const term = (node: number, weight: number): Term[] =>
    weight > 0 ? [{ wanted: store.nodeOf(row, node), node, weight: weight / total, atRoot: node === 0 }] : [];
  const root = term(0, SAFETY * weights[0]);
  const [whole, ...quarters] = store.summaries.map(({ weight }, index) => term(-1 - index, SAFETY * weight));
  return {
    terms: weights.flatMap((weight, node) => term(node, weight)),
    bounds: [
      [...whole, ...root],
      [...quarters.flat(), ...root],
    ],
  };
}

/** The `count` nearest photos within the radius. Filtering gives exactly what the exhaustive scan does. */
export function searchLayout(store: TreeStore, search: LayoutSearch, ids: Int32Array): Neighbour[] {
  const { tree, delta, count, radius = Infinity, exhaustive } = search;
  const { rows } = store;
  const { kernel } = rows;
  const { terms, bounds } = layoutTerms(store, tree);
  const nearest = new Nearest(count);
  rows.withScratch(() => {
    const exact = store.compile([terms], delta);
    const [coarse, finer] = bounds.map((bound) => store.compile([bound], delta, ROUNDING));
    const [list, results] = [rows.list(ids), kernel.allocate(8 * ids.length)];
    kernel.exports.distances(list, ids.length, exhaustive ? exact : coarse, results);
    const first = new Float64Array(kernel.exports.memory.buffer, results, ids.length);
    if (exhaustive) {
      for (let index = 0; index < ids.length; index++)
        if (first[index] <= radius) nearest.offer(ids[index], first[index]);
      return;
    }

    const addresses = kernel.ints(list, ids.length);
    const { distance } = kernel.exports;
    // The most promising photos go first, so that the limit is tight by the time that the others come.
    const promising = quantile(first, (PROMISING * count) / ids.length);
    for (const early of [true, false]) {
      for (let index = 0; index < ids.length; index++) {
        const limit = Math.min(radius, nearest.limit);
        if (first[index] > limit || first[index] <= promising !== early) continue;
        if (distance(addresses[index], finer, Infinity) > limit) continue;
        const whole = distance(addresses[index], exact, limit);
        if (whole <= limit) nearest.offer(ids[index], whole);
      }
    }
  });
  return nearest.sorted();
}

/** Roughly, from a sample. */
function quantile(values: Float64Array, share: number): number {
  const stride = Math.ceil(values.length / 512);
  const sample = Float64Array.from(
    { length: Math.floor(values.length / stride) },
    (_, index) => values[index * stride],
  ).sort();
  return sample[Math.floor(share * sample.length)] ?? Infinity;
}
