import { PATCHES, REGIONS_BYTES, SEGMENTS, segmentMap } from '../../../../compute/embedding/segments.ts';
import { Nearest, type Neighbour } from '../../../../compute/nearest.ts';
import { Rows } from '../../../../compute/rows.ts';
import { copyIn, withScratch } from '../../../../compute/scratch.ts';
import type { DescriptorStore } from '../../../../compute/store.ts';
import type { Pattern, RegionMatch } from '../pattern.ts';
import { meaningKernel } from './generated/meaning.ts';
import { outlineBySegments } from './outline.ts';
import { mergePrototypes, type Prototype } from './prototypes.ts';

export interface MeaningQuery {
  prototypes: Prototype[];
  /** Where the match must lie. Without it, anywhere and at any size. */
  bounds?: Pattern['bounds'];
  /** The token by which a match anywhere is outlined. By default, that of all the prototypes. */
  target?: Float32Array;
}

const MAX_SIGN_WEIGHT = 7;
const MAX_PATCH_WEIGHT = 1024;
const TABLE_BYTES = 1536;
const SCALES_AT = TABLE_BYTES + 2 * PATCHES;
const PROTOTYPE_BYTES = SCALES_AT + 16;

/** How much each sign of the token counts. Photos keep signs alone, but the query need not. */
export function signWeights(token: Float32Array): Float32Array {
  const largest = Math.max(...token.map(Math.abs)) || 1;
  return token.map((component) => Math.round((MAX_SIGN_WEIGHT * Math.abs(component)) / largest));
}

/** A prototype as the kernel reads it, and the weight of all its signs. */
function compile({ token, weight, patches }: Prototype): { bytes: Uint8Array; allSigns: number } {
  const bytes = new Uint8Array(PROTOTYPE_BYTES);
  const signs = signWeights(token);
  for (const [channel, component] of token.entries()) {
    for (let nibble = 0; nibble < 16; nibble++) {
      if (((nibble >> (channel & 3)) & 1) !== Number(component > 0))
        bytes[(channel >> 2) * 16 + nibble] += signs[channel];
    }
  }
  const heaviest = Math.max(...patches);
  const patchWeights = new Int16Array(bytes.buffer, TABLE_BYTES, PATCHES);
  patchWeights.set(patches.map((share) => Math.round((MAX_PATCH_WEIGHT * share) / heaviest)));
  const allSigns = signs.reduce((total, sign) => total + sign, 0) || 1;
  const allPatches = patchWeights.reduce((total, patch) => total + patch, 0);
  new Float32Array(bytes.buffer, SCALES_AT).set([weight / allSigns, weight / allSigns / allPatches]);
  return { bytes, allSigns };
}

/**
 * Every photo's segments. A prototype's distance from a segment is the weighted share of signs in which they differ.
 * Anywhere, each prototype takes its nearest segment; in place, the segments under its own patches.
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
  nearest(query: MeaningQuery, ids: Int32Array, count: number): Neighbour[] {
    const distances = this.distances(query, ids);
    const nearest = new Nearest(count);
    for (let index = 0; index < ids.length; index++) {
      if (distances[index] <= nearest.limit) nearest.offer(ids[index], distances[index]);
    }
    return nearest.sorted();
  }

  /** The nearest, each with its outline. */
  rank(query: MeaningQuery, ids: Int32Array, count: number): RegionMatch[] {
    const nearest = this.nearest(query, ids, count);
    return withScratch(this.rows.kernel, () => {
      const whole = mergePrototypes(query.prototypes);
      const { bounds, target = whole.token } = query;
      const locate = bounds ? () => bounds : this.#locator({ ...whole, token: target });
      return nearest.map(({ id, distance }) => ({ id, distance, rect: locate(id) }));
    });
  }

  distances({ prototypes, bounds }: MeaningQuery, ids: Int32Array): Float32Array {
    const { rows } = this;
    return withScratch(rows.kernel, () => {
      const compiled = new Uint8Array(prototypes.length * PROTOTYPE_BYTES);
      for (const [index, prototype] of prototypes.entries())
        compiled.set(compile(prototype).bytes, index * PROTOTYPE_BYTES);
      const output = rows.kernel.allocate(ids.length * 4);
      rows.kernel.exports.measure(
        rows.list(ids),
        ids.length,
        copyIn(rows.kernel, compiled),
        prototypes.length,
        !bounds,
        output,
      );
      return rows.kernel.floats(output, ids.length).slice();
    });
  }

  /** The function that it gives uses scratch memory. */
  #locator(whole: Prototype): (id: number) => RegionMatch['rect'] {
    const { rows } = this;
    const { bytes, allSigns } = compile(whole);
    const [prototype, output] = [copyIn(rows.kernel, bytes), rows.kernel.allocate(2 * SEGMENTS)];
    const mismatches = new Uint16Array(rows.kernel.exports.memory.buffer, output, SEGMENTS);
    const scores = new Float32Array(SEGMENTS);
    return (id) => {
      rows.kernel.exports.mismatches(rows.addressOf(id), prototype, output);
      for (let segment = 0; segment < SEGMENTS; segment++) scores[segment] = 1 - (2 * mismatches[segment]) / allSigns;
      return outlineBySegments(segmentMap(rows.row(id)), scores);
    };
  }
}
