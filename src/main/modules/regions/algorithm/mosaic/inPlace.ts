// Compares a pattern with the same cells of every mosaic.

import { WHOLE } from '../../../../../shared/regions.ts';
import { Nearest } from '../../../../compute/nearest.ts';
import { copyIn, withScratch } from '../../../../compute/scratch.ts';
import { type Pattern, type RegionMatch, weightMap } from '../pattern.ts';
import { packTests } from './cascade.ts';
import { CELLS, CHANNELS, SIDE } from './mosaic.ts';
import type { MosaicStore } from './store.ts';

const MAX_WEIGHT = 127;
/** A cell that the selection half covers counts an eighth. */
const SHARPNESS = 3;

/** The `count` photos with the least weighted mean difference, in levels, from the selected cells of `mosaic`. */
export function compareInPlace(
  store: MosaicStore,
  mosaic: Uint8Array,
  { parts, bounds }: Pattern,
  ids: Int32Array,
  count: number,
): RegionMatch[] {
  const { rows } = store;
  const weights = Uint8Array.from(weightMap(parts, WHOLE, SIDE, SHARPNESS), (weight) =>
    Math.round(weight * MAX_WEIGHT),
  );
  const total = CHANNELS * weights.reduce((sum, weight) => sum + weight, 0);
  const weightsAt = (offset: number) => weights.subarray(offset % CELLS, (offset % CELLS) + SIDE);
  const offsets = Array.from({ length: CHANNELS * SIDE }, (_, row) => row * SIDE).filter((offset) =>
    weightsAt(offset).some(Boolean),
  );
  const terms = packTests(offsets.length, (bytes, index) => {
    bytes.set(mosaic.subarray(offsets[index], offsets[index] + SIDE));
    bytes.set(weightsAt(offsets[index]), SIDE);
    return offsets[index];
  });

  const nearest = new Nearest(count);
  withScratch(rows.kernel, () => {
    const results = rows.kernel.allocate(4 * ids.length);
    rows.kernel.exports.compareInPlace(rows.list(ids), ids.length, copyIn(rows.kernel, terms), offsets.length, results);
    const sums = rows.kernel.ints(results, ids.length);
    for (let index = 0; index < ids.length; index++) nearest.offer(ids[index], sums[index] / total);
  });
  return nearest.sorted().map((neighbour) => ({ ...neighbour, rect: bounds }));
}
