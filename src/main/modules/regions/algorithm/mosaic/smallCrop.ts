// Finds a small crop in thumbnails. It covers too few cells of a photo's mosaic to be placed by them, so each photo is
// cut into the nine overlapping halves of a nona-tree, whose mosaics are twice as fine. One of those holds the crop whole.
import type { Rect } from '../../../../../shared/contract/query.ts';
import { nested } from '../../../../../shared/regions.ts';
import type { Pixels } from '../../../../compute/pixels.ts';
import { resample } from '../../../../compute/resample.ts';
import type { RegionMatch } from '../pattern.ts';
import type { ColourGrid } from './fitter.ts';
import { describeMosaic, SIDE } from './mosaic.ts';
import { slidingRanker } from './slide.ts';
import { MosaicStore } from './store.ts';
import { smallCropPlan } from './windows.ts';

const HALVES = [0, 0.25, 0.5].flatMap((y) => [0, 0.25, 0.5].map((x): Rect => [x, y, 0.5, 0.5]));
const FINE_SIZE = { width: 2 * SIDE, height: 2 * SIDE };

let store: MosaicStore | undefined;

/** The `count` areas of these thumbnails that the query fits best. A match's id is the index of its thumbnail. */
export function placeSmallCrop(
  query: ColourGrid,
  aspect: number,
  thumbnails: readonly Pixels[],
  count: number,
): RegionMatch[] {
  store ??= new MosaicStore();
  for (const id of store.rows.slots.ids.slice(0, store.rows.slots.count)) store.delete(id);
  for (const [index, thumbnail] of thumbnails.entries()) {
    const fine = resample(thumbnail, FINE_SIZE);
    for (const [half, rect] of HALVES.entries()) {
      const mosaic = describeMosaic(
        resample(fine, { width: SIDE, height: SIDE }, rect),
        thumbnail.width / thumbnail.height,
      );
      store.set(index * HALVES.length + half, mosaic);
    }
  }
  const ids = store.rows.slots.ids.slice(0, store.rows.slots.count);
  return slidingRanker(
    store,
    query,
    smallCropPlan(aspect, 2, 12),
  )(ids, count).map(({ id, distance, rect }) => ({
    id: Math.floor(id / HALVES.length),
    distance,
    rect: nested(HALVES[id % HALVES.length], rect),
  }));
}
