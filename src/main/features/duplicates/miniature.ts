// The picture, small enough to store for every photo, on which two photos are compared cell by cell.
import type { Pixels } from '../pixels.ts';

/** Cells along each side of the stored miniature, whatever the photo's shape. Colour has half as many. */
export const MINIATURE_SIDE = 32;

/** Square planes of brightness and, at half its side, of the two colour differences, all from 0 to 255. */
export interface Planes {
  side: number;
  luma: Float32Array;
  blue: Float32Array;
  red: Float32Array;
}

export const NEUTRAL = 128;
const FAINT_RANGE = 64;

/** A portrait is laid on its side, so that a photo and its quarter-turned copy differ only by mirroring. */
export function toPlanes({ width: side, rgb }: Pixels, isPortrait: boolean): Planes {
  const luma = new Float32Array(side * side);
  const [blue, red] = [0, 1].map(() => new Float32Array(luma.length / 4).fill(NEUTRAL));
  for (let y = 0, at = 0; y < side; y++) {
    for (let x = 0; x < side; x++, at += 3) {
      const row = isPortrait ? x : y;
      const column = isPortrait ? y : x;
      const value = 0.299 * rgb[at] + 0.587 * rgb[at + 1] + 0.114 * rgb[at + 2];
      const coarse = (row >> 1) * (side >> 1) + (column >> 1);
      luma[row * side + column] = value;
      blue[coarse] += (0.564 / 4) * (rgb[at + 2] - value);
      red[coarse] += (0.713 / 4) * (rgb[at] - value);
    }
  }
  return { side, luma, blue, red };
}

/** Halves the rows' length under binomial weights, and writes them as columns. */
function halveRows(plane: Float32Array, length: number): Float32Array {
  const rows = plane.length / length;
  const halved = new Float32Array(plane.length / 2);
  // Each row with its end cells repeated three times.
  const row = new Float32Array(length + 6);
  for (let y = 0; y < rows; y++) {
    row.set(plane.subarray(y * length, (y + 1) * length), 3);
    row[0] = row[1] = row[2] = row[3];
    row[length + 5] = row[length + 4] = row[length + 3] = row[length + 2];
    for (let x = 0, target = y; x < length; x += 2, target += rows) {
      const outer = row[x] + row[x + 7] + 7 * (row[x + 1] + row[x + 6]);
      halved[target] = (outer + 21 * (row[x + 2] + row[x + 5]) + 35 * (row[x + 3] + row[x + 4])) * (1 / 128);
    }
  }
  return halved;
}

/** Softer than a plain mean, whose aliasing would keep a trimmed copy from lining up with its original. */
function halve(plane: Float32Array): Float32Array {
  const side = Math.sqrt(plane.length);
  return halveRows(halveRows(plane, side), side);
}

/** Spreads the levels of a faint picture, such as a field of stars, which rounding to bytes would wipe out. */
function amplified(plane: Float32Array, mostGain: number): Float32Array {
  let darkest = 255;
  let lightest = 0;
  for (let cell = 0; cell < plane.length && lightest - darkest < FAINT_RANGE; cell++) {
    darkest = Math.min(darkest, plane[cell]);
    lightest = Math.max(lightest, plane[cell]);
  }
  const gain = Math.min(mostGain, FAINT_RANGE / (lightest - darkest));
  return gain > 1 ? plane.map((level) => (level - darkest) * gain) : plane;
}

/** Brightness at half the planes' side, then the two colour differences at a quarter: a byte a cell. */
export function miniatureOf({ side, luma, blue, red }: Planes, mostGain = 1): Uint8Array {
  const cells = (side / 2) ** 2;
  const bytes = new Uint8ClampedArray(1.5 * cells);
  bytes.set(amplified(halve(luma), mostGain));
  bytes.set(halve(blue), cells);
  bytes.set(halve(red), 1.25 * cells);
  return new Uint8Array(bytes.buffer);
}
