// Whole-photo search, by multi-level filtering.
import type { DeltaName } from '../../../../shared/contract/spatial.ts';
import type { Preset } from '../../../features/spatial/presets.ts';
import { Nearest, type Neighbour } from '../../nearest.ts';
import type { TreeStore } from './store.ts';
import { type Bound, nodeWeights, summarise } from './summaries.ts';
import { type NodeRows, nodeOf, putSums, type Term } from './terms.ts';

/** Two summaries are each rounded to whole numbers. */
export const ROUNDING = 1;
/** Keeps a bound below the distance in spite of floating-point error. */
const SAFETY = 0.9999;
/** So many photos for each one asked for are tried first. */
const PROMISING = 4;
const QUANTILE_SAMPLE = 1024;

export interface LayoutSearch {
  tree: Uint8Array;
  delta: DeltaName;
  count: number;
  radius?: number;
  exhaustive?: boolean;
  accepts?(id: number): boolean;
}

/** The terms of Δ between homologous nodes, level by level. */
export function layoutTerms(preset: Preset, tree: Uint8Array): Term[] {
  return nodeWeights(preset).flatMap((weight, node) =>
    weight > 0 ? [{ wanted: nodeOf(preset, tree, node), node, weight, atRoot: node === 0 }] : [],
  );
}

/** The terms of a lower bound of Δ. */
export function boundTerms(preset: Preset, tree: Uint8Array, summaries: Bound): Term[] {
  const row = summarise(tree, summaries, new Uint8Array(summaries.length * preset.descriptor.length));
  return summaries.map(({ nodes, weight }, node) => ({
    wanted: nodeOf(preset, row, node),
    node,
    weight: SAFETY * weight,
    atRoot: nodes[0] === 0,
  }));
}

/** One sum for every slot. It lies in scratch memory. */
function sweep(rows: NodeRows, sum: number): Float64Array {
  const { kernel, slots } = rows;
  const results = kernel.allocate(8 * slots.count);
  kernel.exports.sweep(rows.base, rows.stride, slots.count, sum, results);
  return new Float64Array(kernel.exports.memory.buffer, results, slots.count);
}

/** Roughly, from a sample. */
function quantile(values: Float64Array, share: number): number {
  const sample = new Float64Array(Math.min(values.length, QUANTILE_SAMPLE));
  for (let index = 0; index < sample.length; index++)
    sample[index] = values[Math.floor((index * values.length) / sample.length)];
  return sample.sort()[Math.floor(share * sample.length)] ?? Infinity;
}

/** Visits the slots whose value is above `low`, and at most the limit that the last visit gave. */
function eachBetween(values: Float64Array, low: number, high: number, visit: (slot: number) => number): void {
  for (let slot = 0, limit = high; slot < values.length; slot++) {
    if (values[slot] <= limit && values[slot] > low) limit = Math.min(high, visit(slot));
  }
}

function scan({ preset, rows, bounds }: TreeStore, search: LayoutSearch): Neighbour[] {
  const { tree, delta, count, radius = Infinity, accepts = () => true } = search;
  const { ids } = rows.slots;
  const nearest = new Nearest(count);
  const exact = putSums(rows, preset, [layoutTerms(preset, tree)], delta);

  if (search.exhaustive) {
    const distances = sweep(rows, exact);
    eachBetween(distances, -1, radius, (slot) => {
      if (accepts(ids[slot])) nearest.offer(ids[slot], distances[slot]);
      return nearest.limit;
    });
    return nearest.sorted();
  }

  const [coarse, finer] = bounds.map((bound) =>
    putSums(bound.rows, preset, [boundTerms(preset, tree, bound.summaries)], delta, ROUNDING),
  );
  const [quarters, bound, distance] = [
    bounds[1].rows,
    bounds[1].rows.kernel.exports.distance,
    rows.kernel.exports.distance,
  ];
  const visit = (slot: number) => {
    const limit = Math.min(radius, nearest.limit);
    if (bound(quarters.base + slot * quarters.stride, finer, limit) <= limit && accepts(ids[slot])) {
      const whole = distance(rows.base + slot * rows.stride, exact, limit);
      if (whole <= limit) nearest.offer(ids[slot], whole);
    }
    return nearest.limit;
  };
  // The most promising photos go first, so that the limit is tight by the time that the others come.
  const least = sweep(bounds[0].rows, coarse);
  const promising = Math.min(radius, quantile(least, (PROMISING * count) / least.length));
  eachBetween(least, -1, promising, visit);
  eachBetween(least, promising, Math.min(radius, nearest.limit), visit);
  return nearest.sorted();
}

/** The `count` nearest photos within the radius. Filtering gives exactly what the exhaustive scan does. */
export function searchLayout(store: TreeStore, search: LayoutSearch): Neighbour[] {
  const [coarse, finer] = store.bounds;
  return store.rows.withScratch(() => coarse.rows.withScratch(() => finer.rows.withScratch(() => scan(store, search))));
}
