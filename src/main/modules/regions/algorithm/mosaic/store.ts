import { Rows } from '../../../../compute/rows.ts';
import type { DescriptorStore } from '../../../../compute/store.ts';
import { mosaicKernel } from './generated/mosaic.ts';
import { aspectOf, PLANES_BYTES } from './mosaic.ts';
import { Overlay } from './overlay.ts';

/** Photos whose aspect ratios are within this factor share their probes. */
const SHAPE_STEP = 1.125;
/** Shapes reach 1:40 and 40:1. */
const SQUARE = 32;

/** Photos of about one aspect ratio. */
export interface Shelf {
  aspect: number;
  ids: Int32Array;
}

export class MosaicStore implements DescriptorStore {
  readonly rows = new Rows(mosaicKernel(), PLANES_BYTES);
  readonly overlay = new Overlay();
  /** By photo id. */
  readonly #aspects: number[] = [];
  readonly #shapes: number[] = [];

  set(photoId: number, mosaic: Uint8Array): void {
    this.rows.set(photoId, mosaic.subarray(0, PLANES_BYTES));
    const aspect = aspectOf(mosaic);
    while (this.#aspects.length <= photoId) {
      this.#aspects.push(1);
      this.#shapes.push(SQUARE);
    }
    this.#aspects[photoId] = aspect;
    const shape = SQUARE + Math.round(Math.log(aspect) / Math.log(SHAPE_STEP));
    this.#shapes[photoId] = Math.max(0, Math.min(2 * SQUARE, shape));
  }

  delete(photoId: number): void {
    this.rows.delete(photoId);
  }

  aspect(photoId: number): number {
    return this.#aspects[photoId];
  }

  /** Sorts photos by shape, the commonest shape first. */
  shelve(ids: Int32Array): Shelf[] {
    const counts = new Int32Array(2 * SQUARE + 1);
    for (let index = 0; index < ids.length; index++) counts[this.#shapes[ids[index]]]++;
    const shelves = Array.from(counts, (count, shape) => ({
      aspect: SHAPE_STEP ** (shape - SQUARE),
      ids: new Int32Array(count),
    }));
    counts.fill(0);
    for (let index = 0; index < ids.length; index++) {
      const shape = this.#shapes[ids[index]];
      shelves[shape].ids[counts[shape]++] = ids[index];
    }
    return shelves.filter((shelf) => shelf.ids.length > 0).sort((a, b) => b.ids.length - a.ids.length);
  }
}
