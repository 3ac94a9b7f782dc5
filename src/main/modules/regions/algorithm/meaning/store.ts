import { PATCHES, REGIONS_BYTES, SEGMENTS, segmentMap } from '../../../../compute/embedding/segments.ts';
import { Nearest } from '../../../../compute/nearest.ts';
import { Rows } from '../../../../compute/rows.ts';
import { copyIn, withScratch } from '../../../../compute/scratch.ts';
import type { DescriptorStore } from '../../../../compute/store.ts';
import type { Located, Selection } from '../selection.ts';
import { type Aspect, mergeAspects } from './aspects.ts';
import { meaningKernel } from './generated/meaning.ts';
import { outline } from './outline.ts';

export interface MeaningQuery {
  aspects: Aspect[];
  /** Where the match must lie. Without it, anywhere and at any size. */
  place?: Selection['bounds'];
}

const HEAVIEST_SIGN = 7;
const HEAVIEST_PATCH = 1024;
const TABLE_BYTES = 1536;
const SCALES_AT = TABLE_BYTES + 2 * PATCHES;
const ASPECT_BYTES = SCALES_AT + 16;

/** How much each sign of the token counts. Photos keep signs alone, but the query need not. */
export function signWeights(token: Float32Array): Float32Array {
  const largest = Math.max(...token.map(Math.abs)) || 1;
  return token.map((component) => Math.round((HEAVIEST_SIGN * Math.abs(component)) / largest));
}

/** An aspect as the kernel reads it, and the weight of all its signs. */
function compile({ token, weight, patches }: Aspect): { bytes: Uint8Array; allSigns: number } {
  const bytes = new Uint8Array(ASPECT_BYTES);
  const signs = signWeights(token);
  for (const [channel, component] of token.entries()) {
    for (let nibble = 0; nibble < 16; nibble++) {
      if (((nibble >> (channel & 3)) & 1) !== Number(component > 0))
        bytes[(channel >> 2) * 16 + nibble] += signs[channel];
    }
  }
  const heaviest = Math.max(...patches);
  const patchWeights = new Int16Array(bytes.buffer, TABLE_BYTES, PATCHES);
  patchWeights.set(patches.map((share) => Math.round((HEAVIEST_PATCH * share) / heaviest)));
  const allSigns = signs.reduce((total, sign) => total + sign, 0) || 1;
  const allPatches = patchWeights.reduce((total, patch) => total + patch, 0);
  new Float32Array(bytes.buffer, SCALES_AT).set([weight / allSigns, weight / allSigns / allPatches]);
  return { bytes, allSigns };
}

/**
 * Every photo's segments. An aspect's distance from a segment is the weighted share of signs in which they differ.
 * Anywhere, each aspect takes its nearest segment; in place, the segments under its own patches.
 */
export class MeaningStore implements DescriptorStore {
  readonly rows = new Rows(meaningKernel(), REGIONS_BYTES);

  set(photoId: number, bytes: Uint8Array): void {
    this.rows.set(photoId, bytes);
  }

  delete(photoId: number): void {
    this.rows.delete(photoId);
  }

  /** The `count` nearest of these photos, which must all be in the store. */
  rank(query: MeaningQuery, ids: Int32Array, count: number): Located[] {
    const distances = this.distances(query, ids);
    const nearest = new Nearest(count);
    for (let index = 0; index < ids.length; index++) {
      if (distances[index] <= nearest.limit) nearest.offer(ids[index], distances[index]);
    }
    return withScratch(this.rows.kernel, () => {
      const { place, aspects } = query;
      const locate = place ? () => place : this.#locator(mergeAspects(aspects));
      return nearest.sorted().map(({ id, distance }) => ({ id, distance, rect: locate(id) }));
    });
  }

  distances({ aspects, place }: MeaningQuery, ids: Int32Array): Float32Array {
    const { rows } = this;
    return withScratch(rows.kernel, () => {
      const compiled = new Uint8Array(aspects.length * ASPECT_BYTES);
      for (const [index, aspect] of aspects.entries()) compiled.set(compile(aspect).bytes, index * ASPECT_BYTES);
      const output = rows.kernel.allocate(ids.length * 4);
      rows.kernel.exports.measure(
        rows.list(ids),
        ids.length,
        copyIn(rows.kernel, compiled),
        aspects.length,
        !place,
        output,
      );
      return rows.kernel.floats(output, ids.length).slice();
    });
  }

  /** The function that it gives uses scratch memory. */
  #locator(whole: Aspect): (id: number) => Located['rect'] {
    const { rows } = this;
    const { bytes, allSigns } = compile(whole);
    const [aspect, output] = [copyIn(rows.kernel, bytes), rows.kernel.allocate(2 * SEGMENTS)];
    const mismatches = new Uint16Array(rows.kernel.exports.memory.buffer, output, SEGMENTS);
    return (id) => {
      rows.kernel.exports.mismatches(rows.addressOf(id), aspect, output);
      return outline(
        segmentMap(rows.row(id)),
        [...mismatches].map((mismatch) => mismatch / allSigns),
      );
    };
  }
}
