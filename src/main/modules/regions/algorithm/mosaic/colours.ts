// The colours of mosaics, wherever they lie.
import type { Rgb } from '../../../../../shared/colours.ts';
import { copyIn, withScratch } from '../../../../compute/scratch.ts';
import { CELLS, describeMosaic, ZERO } from './mosaic.ts';
import type { MosaicStore } from './store.ts';

/** Four vectors: the colour's three bytes, and how much a grey cell may count. */
const COLOUR_BYTES = 64;
/** In levels of Cb and Cr. JPEG and scanners leave a little in a black-and-white photo. */
const GREY = 8;
/** The chroma beyond that, summed over the cells, of a small coloured logo or signature. */
const MAX_SPECK = 3 * CELLS;
/** The least mean chroma of a plain colour, and the most that its cells stray from their mean, as a share of that. */
const PLAIN = { chroma: 24, spread: 0.35 };

/** For each photo and then each colour, about what share of the photo is near that colour. */
export function roughShares(store: MosaicStore, colours: readonly { rgb: Rgb; isGrey: boolean }[], ids: Int32Array) {
  const { rows } = store;
  const packed = new Uint8Array(colours.length * COLOUR_BYTES);
  for (const [index, { rgb, isGrey }] of colours.entries()) {
    const mosaic = describeMosaic({ width: 1, height: 1, rgb: Uint8Array.from(rgb) });
    const bytes = [mosaic[0], mosaic[CELLS], mosaic[2 * CELLS], isGrey ? 255 : 0];
    for (const [vector, byte] of bytes.entries()) packed.fill(byte, index * COLOUR_BYTES + 16 * vector);
  }
  return withScratch(rows.kernel, (kernel) => {
    const shares = kernel.allocate(4 * ids.length * colours.length);
    kernel.exports.sharesNear(rows.list(ids), ids.length, copyIn(kernel, packed), colours.length, shares);
    return kernel.floats(shares, ids.length * colours.length).slice();
  });
}

/** Of the mosaic that starts at `start`. */
export function isBlackAndWhite(bytes: Uint8Array, start: number): boolean {
  let coloured = 0;
  for (let at = start + CELLS; at < start + 2 * CELLS; at++) {
    const chroma = Math.max(Math.abs(bytes[at] - ZERO[1]), Math.abs(bytes[at + CELLS] - ZERO[2]));
    coloured += Math.max(0, chroma - GREY);
    if (coloured > MAX_SPECK) return false;
  }
  return true;
}

function weightedMean(weights: ArrayLike<number>, value: (cell: number) => number): number {
  let [sum, total] = [0, 0];
  for (let cell = 0; cell < CELLS; cell++) {
    sum += weights[cell] * value(cell);
    total += weights[cell];
  }
  return sum / total || 0;
}

/** Whether the weighted cells are clearly coloured, on average. */
export function isColourful(mosaic: Uint8Array, weights: ArrayLike<number>): boolean {
  const chromaAt = (cell: number) => Math.hypot(mosaic[CELLS + cell] - ZERO[1], mosaic[2 * CELLS + cell] - ZERO[2]);
  return weightedMean(weights, chromaAt) >= PLAIN.chroma;
}

/** Whether the weighted cells show one clear colour and little else. */
export function isPlainColour(mosaic: Uint8Array, weights: ArrayLike<number>): boolean {
  const means = ZERO.map((_, channel) => weightedMean(weights, (cell) => mosaic[channel * CELLS + cell]));
  const chroma = Math.hypot(means[1] - ZERO[1], means[2] - ZERO[2]);
  const strayAt = (cell: number) =>
    Math.hypot(mosaic[cell] - means[0], mosaic[CELLS + cell] - means[1], mosaic[2 * CELLS + cell] - means[2]);
  return chroma >= PLAIN.chroma && weightedMean(weights, strayAt) <= PLAIN.spread * chroma;
}
