import { Rows } from '../../../../compute/rows.ts';
import type { DescriptorStore } from '../../../../compute/store.ts';
import { GridFitter } from './fitter.ts';
import { mosaicKernel } from './generated/mosaic.ts';
import { aspectOf, PLANES_BYTES } from './mosaic.ts';
import { Palettes } from './palettes.ts';

/** Photos whose aspect ratios are within this factor share their cascades. */
const SHAPE_STEP = 1.125;
/** Shapes reach 1:40 and 40:1. */
const SQUARE = 32;

/** Photos of about one aspect ratio. */
export interface ShapeGroup {
  aspect: number;
  ids: Int32Array;
}

export class MosaicStore implements DescriptorStore {
  readonly rows = new Rows(mosaicKernel(), PLANES_BYTES);
  readonly fitter = new GridFitter();
  readonly palettes = new Palettes(this.rows);
  /** Rises whenever a mosaic comes, changes or goes. */
  revision = 0;
  /** By photo id. */
  readonly #aspects: number[] = [];
  readonly #shapes: number[] = [];

  set(photoId: number, mosaic: Uint8Array): void {
    this.revision++;
    this.palettes.outdate(this.rows.set(photoId, mosaic.subarray(0, PLANES_BYTES)));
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
    this.revision++;
    const refilled = this.rows.delete(photoId);
    if (refilled !== undefined) this.palettes.outdate(refilled);
  }

  get extraBytesPerPhoto(): number {
    return this.palettes.byteLength / Math.max(1, this.rows.slots.count);
  }

  aspect(photoId: number): number {
    return this.#aspects[photoId];
  }

  /** Sorts photos by shape, the commonest shape first. */
  groupByShape(ids: Int32Array): ShapeGroup[] {
    const counts = new Int32Array(2 * SQUARE + 1);
    for (let index = 0; index < ids.length; index++) counts[this.#shapes[ids[index]]]++;
    const groups = Array.from(counts, (count, shape) => ({
      aspect: SHAPE_STEP ** (shape - SQUARE),
      ids: new Int32Array(count),
    }));
    counts.fill(0);
    for (let index = 0; index < ids.length; index++) {
      const shape = this.#shapes[ids[index]];
      groups[shape].ids[counts[shape]++] = ids[index];
    }
    return groups.filter((group) => group.ids.length > 0).sort((a, b) => b.ids.length - a.ids.length);
  }
}
