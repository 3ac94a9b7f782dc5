// What a search by a pattern made by hand takes from this module.
import { cellRect, WHOLE } from '../../../shared/regions.ts';
import type { Pixels } from '../../compute/pixels.ts';
import { compareInPlace } from './algorithm/mosaic/inPlace.ts';
import { describeMosaic, SIDE } from './algorithm/mosaic/mosaic.ts';
import type { MosaicStore } from './algorithm/mosaic/store.ts';

export { roughShares } from './algorithm/mosaic/colours.ts';
export { placedLikeness } from './placed.ts';
export { mosaicsOf } from './stores.ts';

/** The `count` photos whose cells are nearest to those of a picture, each cell with a weight of its own. */
export function nearestInPlace(
  store: MosaicStore,
  picture: Pixels,
  weights: Float32Array,
  ids: Int32Array,
  count: number,
) {
  const parts = Array.from(weights, (weight, cell) => ({ rect: cellRect(cell, SIDE), weight }));
  return compareInPlace(store, describeMosaic(picture), { parts, bounds: WHOLE }, ids, count).map(({ id }) => id);
}
