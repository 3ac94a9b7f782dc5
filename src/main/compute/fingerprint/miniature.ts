// The picture, small enough to store for every photo, on which two photos are compared cell by cell.

import type { Pixels } from '../pixels.ts';
import { resample } from '../resample.ts';
import { copyIn, scratchKernel } from '../scratch.ts';
import { miniatureKernel } from './generated/miniature.ts';

/** Cells along each side of the stored miniature, whatever the photo's shape. Colour has half as many. */
export const MINIATURE_SIDE = 32;

/** Square planes of brightness and, at half its side, of the two colour differences, all from 0 to 255. */
export interface YCbCrPlanes {
  side: number;
  luma: Float32Array;
  blue: Float32Array;
  red: Float32Array;
}

export const NEUTRAL = 128;
const FAINT_RANGE = 64;

const withKernel = scratchKernel(miniatureKernel);

/** Fills `half` with the rounded means of each 2 × 2 cells of the square that starts `plane`. */
export function halvePlane(plane: Uint8Array, side: number, half: Uint8Array): Uint8Array {
  for (let start = 0, cell = 0; start < side * side; start += 2 * side) {
    for (let at = start; at < start + side; at += 2)
      half[cell++] = (plane[at] + plane[at + 1] + plane[at + side] + plane[at + side + 1] + 2) >> 2;
  }
  return half;
}

/** Spreads the levels of a faint picture, such as a field of stars, which rounding to bytes would wipe out. */
function amplify(plane: Float32Array, maxGain: number): void {
  let darkest = 255;
  let lightest = 0;
  for (let cell = 0; cell < plane.length && lightest - darkest < FAINT_RANGE; cell++) {
    darkest = Math.min(darkest, plane[cell]);
    lightest = Math.max(lightest, plane[cell]);
  }
  const gain = Math.min(maxGain, FAINT_RANGE / (lightest - darkest));
  if (gain > 1) plane.set(plane.map((level) => (level - darkest) * gain));
}

/**
 * The miniature is brightness at `miniatureSide`, then the two colour differences at half of it: a byte a cell.
 * The planes that it was made from have twice its side, and last until the next call.
 */
export function miniatureOf(
  pixels: Pixels,
  miniatureSide: number,
  maxGain = 1,
): { miniature: Uint8Array; planes: YCbCrPlanes } {
  const [side, cells] = [2 * miniatureSide, miniatureSide ** 2];
  const sides = [side, miniatureSide, miniatureSide];
  const { rgb } = resample(pixels, { width: side, height: side });
  return withKernel((kernel) => {
    const input = copyIn(kernel, rgb);
    // Left to the collector, these set off a full collection after every few large miniatures.
    (rgb.buffer as ArrayBuffer).transfer(0);
    const addresses = sides.map((each) => kernel.allocate(4 * each ** 2));
    const [scratch, half] = [kernel.allocate(8 * cells), kernel.allocate(4 * cells)];
    kernel.exports.toPlanes(input, side, addresses[0], addresses[1], addresses[2]);
    const bytes = kernel.allocate(1.5 * cells);
    const [luma, blue, red] = addresses.map((address, channel) => {
      // A portrait is laid on its side, so that a photo and its quarter-turned copy differ only by mirroring.
      if (pixels.height > pixels.width) kernel.exports.transpose(address, sides[channel]);
      kernel.exports.halve(address, sides[channel], scratch, half);
      if (channel === 0) amplify(kernel.floats(half, cells), maxGain);
      kernel.exports.toBytes(half, sides[channel] ** 2 / 4, bytes + [0, cells, 1.25 * cells][channel]);
      return kernel.floats(address, sides[channel] ** 2);
    });
    return { miniature: kernel.bytes(bytes, 1.5 * cells).slice(), planes: { side, luma, blue, red } };
  });
}
