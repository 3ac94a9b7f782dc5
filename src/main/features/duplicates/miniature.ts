// The picture, small enough to store for every photo, on which two photos are compared cell by cell.
import type { Pixels } from '../pixels.ts';

/** Cells along each side of the stored miniature, whatever the photo's shape. Colour has half as many. */
export const MINIATURE_SIDE = 32;

/** Square planes of brightness and of the two colour differences, all from 0 to 255. */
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
  const [luma, blue, red] = Array.from({ length: 3 }, () => new Float32Array(side * side));
  const [across, down] = isPortrait ? [side, 1] : [1, side];
  for (let y = 0, at = 0; y < side; y++) {
    for (let x = 0; x < side; x++, at += 3) {
      const cell = y * down + x * across;
      const value = 0.299 * rgb[at] + 0.587 * rgb[at + 1] + 0.114 * rgb[at + 2];
      luma[cell] = value;
      blue[cell] = NEUTRAL + 0.564 * (rgb[at + 2] - value);
      red[cell] = NEUTRAL + 0.713 * (rgb[at] - value);
    }
  }
  return { side, luma, blue, red };
}

/** Halves the rows' length under binomial weights, and writes them as columns. */
function halveRows(plane: Float32Array, length: number): Float32Array {
  const rows = plane.length / length;
  const halved = new Float32Array(plane.length / 2);
  for (let y = 0; y < rows; y++) {
    const [first, last] = [y * length, (y + 1) * length - 1];
    for (let at = first, target = y; at < last; at += 2, target += rows) {
      const near = plane[Math.max(first, at - 1)] + plane[Math.min(last, at + 2)];
      const far = plane[Math.max(first, at - 2)] + plane[Math.min(last, at + 3)];
      const edge = plane[Math.max(first, at - 3)] + plane[Math.min(last, at + 4)];
      halved[target] = (35 * (plane[at] + plane[at + 1]) + 21 * near + 7 * far + edge) / 128;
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
  let [darkest, lightest] = [255, 0];
  for (const level of plane) {
    darkest = Math.min(darkest, level);
    lightest = Math.max(lightest, level);
  }
  const gain = Math.min(mostGain, FAINT_RANGE / (lightest - darkest));
  return gain > 1 ? plane.map((level) => (level - darkest) * gain) : plane;
}

/** Brightness at half the planes' side, then the two colour differences at a quarter: a byte a cell. */
export function miniatureOf({ side, luma, blue, red }: Planes, mostGain = 1): Uint8Array {
  const cells = (side / 2) ** 2;
  const bytes = new Uint8ClampedArray(1.5 * cells);
  bytes.set(amplified(halve(luma), mostGain));
  bytes.set(halve(halve(blue)), cells);
  bytes.set(halve(halve(red)), 1.25 * cells);
  return new Uint8Array(bytes.buffer);
}
