// Whole-photo search, by multi-level filtering.
import type { DeltaName } from '../../../../../shared/contract/regions.ts';
import { Nearest, type Neighbour } from '../../../../compute/nearest.ts';
import { withScratch } from '../../../../compute/scratch.ts';
import { BATCH } from './lowerBoundFilter.ts';
import { nodeWeights } from './nodeGroups.ts';
import type { Preset } from './presets.ts';
import type { TreeStore } from './store.ts';
import { type NodeRows, nodeOf, putSums, type Term } from './terms.ts';

/** The first round measures this many photos for each one asked for. */
const FIRST_ROUND_FACTOR = 4;

export interface LayoutSearch {
  tree: Uint8Array;
  delta: DeltaName;
  count: number;
  /** The paper's threshold α. */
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

type Offer = (slot: number, distance: number) => void;

function scanAll({ kernel, base, stride, slots }: NodeRows, sum: number, limit: () => number, offer: Offer): void {
  const results = kernel.allocate(8 * slots.count);
  kernel.exports.sweep(base, stride, slots.count, sum, results);
  const distances = new Float64Array(kernel.exports.memory.buffer, results, slots.count);
  for (let slot = 0, max = limit(); slot < distances.length; slot++) {
    if (distances[slot] > max) continue;
    offer(slot, distances[slot]);
    max = limit();
  }
}

/** Sums Δ level by level for a batch of slots, and offers those that stay within the limit. */
function levelByLevel({ kernel, base, stride }: NodeRows, sum: number, limit: () => number, offer: Offer) {
  const [list, results] = [kernel.allocate(4 * BATCH), kernel.allocate(8 * BATCH)];
  const [slots, sums] = [kernel.ints(list, BATCH), new Float64Array(kernel.exports.memory.buffer, results, BATCH)];
  return (batch: Int32Array) => {
    slots.set(batch);
    const kept = kernel.exports.filterSlots(list, batch.length, base, stride, sum, limit(), results);
    for (let index = 0; index < kept; index++) offer(slots[index], sums[index]);
  };
}

/** The `count` nearest photos within the radius. Filtering gives exactly what the exhaustive scan does. */
export function searchLayout({ preset, rows, lowerBounds }: TreeStore, search: LayoutSearch): Neighbour[] {
  const { tree, delta, count, radius = Infinity, accepts = () => true } = search;
  const { ids } = rows.slots;
  const nearest = new Nearest(count);
  const limit = () => Math.min(radius, nearest.limit);
  const offer: Offer = (slot, distance) => accepts(ids[slot]) && nearest.offer(ids[slot], distance);
  withScratch(rows.kernel, () => {
    const sum = putSums(rows, preset, [layoutTerms(preset, tree)], delta);
    if (search.exhaustive) scanAll(rows, sum, limit, offer);
    else lowerBounds.filter(tree, delta, FIRST_ROUND_FACTOR * count, limit, levelByLevel(rows, sum, limit, offer));
  });
  return nearest.sorted();
}
