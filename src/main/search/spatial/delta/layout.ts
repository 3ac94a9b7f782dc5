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
const BATCH = 128;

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

/** Returns a function that narrows a batch of slots to those whose sum is within a limit, and gives those sums. */
function narrower({ kernel, base, stride }: NodeRows, sum: number) {
  const [list, results] = [kernel.allocate(4 * BATCH), kernel.allocate(8 * BATCH)];
  const [slots, sums] = [kernel.ints(list, BATCH), new Float64Array(kernel.exports.memory.buffer, results, BATCH)];
  return (batch: Int32Array, limit: number) => {
    slots.set(batch);
    return {
      slots: slots.subarray(0, kernel.exports.narrow(list, batch.length, base, stride, sum, limit, results)),
      sums,
    };
  };
}

/** Visits, in batches, the slots whose value is above `low` and at most `high()`. */
function inBatches(values: Float64Array, low: number, high: () => number, visit: (slots: Int32Array) => void): void {
  const batch = new Int32Array(BATCH);
  for (let slot = 0; slot < values.length; ) {
    const limit = high();
    let count = 0;
    for (; slot < values.length && count < BATCH; slot++) {
      batch[count] = slot;
      count += Number(values[slot] <= limit) & Number(values[slot] > low);
    }
    visit(batch.subarray(0, count));
  }
}

function scan({ preset, rows, bounds }: TreeStore, search: LayoutSearch): Neighbour[] {
  const { tree, delta, count, radius = Infinity, accepts = () => true } = search;
  const { ids } = rows.slots;
  const nearest = new Nearest(count);
  const exact = putSums(rows, preset, [layoutTerms(preset, tree)], delta);

  const limit = () => Math.min(radius, nearest.limit);
  const offer = (slot: number, distance: number) => accepts(ids[slot]) && nearest.offer(ids[slot], distance);

  if (search.exhaustive) {
    const distances = sweep(rows, exact);
    inBatches(distances, -1, limit, (slots) => {
      for (const slot of slots) offer(slot, distances[slot]);
    });
    return nearest.sorted();
  }

  const [coarse, finer] = bounds.map((bound) =>
    putSums(bound.rows, preset, [boundTerms(preset, tree, bound.summaries)], delta, ROUNDING),
  );
  const [byQuarters, byNodes] = [narrower(bounds[1].rows, finer), narrower(rows, exact)];
  const visit = (batch: Int32Array) => {
    const { slots, sums } = byNodes(byQuarters(batch, limit()).slots, limit());
    for (let index = 0; index < slots.length; index++) offer(slots[index], sums[index]);
  };
  // The most promising photos go first, so that the limit is tight by the time that the others come.
  const least = sweep(bounds[0].rows, coarse);
  const promising = Math.min(radius, quantile(least, (PROMISING * count) / least.length));
  inBatches(least, -1, () => promising, visit);
  inBatches(least, promising, limit, visit);
  return nearest.sorted();
}

/** The `count` nearest photos within the radius. Filtering gives exactly what the exhaustive scan does. */
export function searchLayout(store: TreeStore, search: LayoutSearch): Neighbour[] {
  const [coarse, finer] = store.bounds;
  return store.rows.withScratch(() => coarse.rows.withScratch(() => finer.rows.withScratch(() => scan(store, search))));
}
