// The colour mosaic: a photo as 16 × 16 cells of lightness, blueness and redness, whatever its shape.
import type { Rect } from '../../../../../shared/contract/query.ts';
import { lumaAt } from '../../../../compute/luma.ts';
import type { Pixels } from '../../../../compute/pixels.ts';
import { resample } from '../../../../compute/resample.ts';

export const SIDE = 16;
export const CELLS = SIDE * SIDE;
export const CHANNELS = 3;
/** One plane for each channel. The photo's width over its height follows them, as a float. */
export const PLANES_BYTES = CHANNELS * CELLS;
/** What each channel's byte is for black. */
export const ZERO = [0, 128, 128] as const;

/** Four floats a pixel: Y, Cb, Cr and a weight of 1. Cb and Cr are doubled, since most photos use little of them. */
export function opponentColours({ rgb }: Pixels): Float32Array {
  const colours = new Float32Array((rgb.length / 3) * 4);
  for (let from = 0, to = 0; from < rgb.length; from += 3, to += 4) {
    const luma = lumaAt(rgb, from);
    colours[to] = luma;
    colours[to + 1] = 1.128 * (rgb[from + 2] - luma);
    colours[to + 2] = 1.426 * (rgb[from] - luma);
    colours[to + 3] = 1;
  }
  return colours;
}

export function describeMosaic(pixels: Pixels, aspect = pixels.width / pixels.height): Uint8Array {
  const colours = opponentColours(resample(pixels, { width: SIDE, height: SIDE }));
  const mosaic = new Uint8ClampedArray(PLANES_BYTES + Float32Array.BYTES_PER_ELEMENT);
  for (let channel = 0; channel < CHANNELS; channel++) {
    for (let cell = 0; cell < CELLS; cell++)
      mosaic[channel * CELLS + cell] = ZERO[channel] + colours[cell * 4 + channel];
  }
  new DataView(mosaic.buffer).setFloat32(PLANES_BYTES, aspect, true);
  return new Uint8Array(mosaic.buffer);
}

/** A cell at the end of a byte's range was cut off there, typically by this many levels. */
const CUT_OFF = 25;
const chromaOf = (byte: number) => (byte < 2 ? -128 - CUT_OFF : byte > 251 ? 127 + CUT_OFF : byte - 128);

/** The red, green and blue that a cell's three bytes stand for. They may lie a little outside their range. */
export function colourOfCell(luma: number, blueness: number, redness: number): [number, number, number] {
  const red = luma + chromaOf(redness) / 1.426;
  const blue = luma + chromaOf(blueness) / 1.128;
  return [red, (luma - 0.299 * red - 0.114 * blue) / 0.587, blue];
}

export function aspectOf(mosaic: Uint8Array): number {
  return new DataView(mosaic.buffer, mosaic.byteOffset).getFloat32(PLANES_BYTES, true);
}

const QUANTILES = [0.1, 0.5, 0.9];

/** How an area looks, however it is arranged: each channel's quantiles, and its mean step from cell to cell. */
export function describeCells(mosaic: Uint8Array, [x, y, width, height]: Rect): number[] {
  const span = (start: number, length: number) => {
    const first = Math.min(SIDE - 1, Math.round(start * SIDE));
    return [first, Math.min(SIDE, Math.max(first + 1, Math.round((start + length) * SIDE)))];
  };
  const [[left, right], [top, bottom]] = [span(x, width), span(y, height)];
  const values = new Uint8Array((bottom - top) * (right - left));
  const neighbours = Math.max(1, 2 * values.length - (bottom - top) - (right - left));
  const features: number[] = [];
  for (let channel = 0; channel < CHANNELS; channel++) {
    let steps = 0;
    for (let row = top, count = 0; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const cell = channel * CELLS + row * SIDE + column;
        values[count++] = mosaic[cell];
        if (column > left) steps += Math.abs(mosaic[cell] - mosaic[cell - 1]);
        if (row > top) steps += Math.abs(mosaic[cell] - mosaic[cell - SIDE]);
      }
    }
    values.sort();
    for (const share of QUANTILES) features.push(values[Math.floor(share * values.length)]);
    features.push(20 * Math.sqrt(steps / neighbours));
  }
  return features;
}
