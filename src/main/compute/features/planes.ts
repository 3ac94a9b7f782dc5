import type { Pixels } from '../pixels.ts';
import { resample } from '../resample.ts';
import { allocateZeros, copyIn, scratchKernel } from '../scratch.ts';
import { colourKernel } from './generated/colour.ts';
import { textureKernel } from './generated/texture.ts';

export const withColourKernel = scratchKernel(colourKernel);
export const withTextureKernel = scratchKernel(textureKernel);

/** One byte a pixel, row by row. The width is a multiple of 32 and the height of 8, or those halved. */
export interface Plane {
  width: number;
  height: number;
  values: Uint8Array;
}

export interface ColourPlanes {
  pixels: Pixels;
  /** In 256ths of a turn from red. Grey has hue 0. */
  hue: Plane;
  saturation: Plane;
  value: Plane;
  luma: Plane;
}

/** Of nearly equal area, so that counts and texture scales compare between photos of any size. */
const WIDE = { width: 192, height: 128 };
const SQUARE = { width: 160, height: 160 };
const TALL = { width: 128, height: 192 };

function workingSize({ width, height }: Pixels) {
  if (width > 1.2 * height) return WIDE;
  return height > 1.2 * width ? TALL : SQUARE;
}

/** The planes of a picture of any size, brought to the size at which it is described. */
export function toPlanes(picture: Pixels): ColourPlanes {
  return splitPlanes(resample(picture, workingSize(picture)));
}

export function splitPlanes(pixels: Pixels): ColourPlanes {
  const { width, height } = pixels;
  const count = width * height;
  const all = withColourKernel((kernel) => {
    const planes = kernel.allocate(4 * count);
    kernel.exports.splitPlanes(copyIn(kernel, pixels.rgb), count, planes);
    return kernel.bytes(planes, 4 * count).slice();
  });
  const plane = (index: number) => ({ width, height, values: all.subarray(index * count, (index + 1) * count) });
  return { pixels, hue: plane(0), saturation: plane(1), value: plane(2), luma: plane(3) };
}

export function halve({ width, height, values }: Plane): Plane {
  return withTextureKernel((kernel) => {
    const halved = kernel.allocate(values.length / 4);
    kernel.exports.halve(copyIn(kernel, values), width, height, halved);
    return { width: width / 2, height: height / 2, values: kernel.bytes(halved, values.length / 4).slice() };
  });
}

/** Of the pixels in a window (left, top, right, bottom), the share that has each value below `kinds`. */
export function histogramOf(
  { width, height, values }: Plane,
  kinds = 256,
  window = [0, 0, width, height],
): Float64Array {
  const [left, top, right, bottom] = window;
  return withTextureKernel((kernel) => {
    const counts = allocateZeros(kernel, 4 * 256);
    const rows = copyIn(kernel, values.subarray(top * width, bottom * width));
    kernel.exports.tally(rows + left, width, right - left, bottom - top, counts);
    return sharesOf(kernel.ints(counts, kinds));
  });
}

/** Scales counts to add up to 1, unless all are 0. */
export function sharesOf(counts: ArrayLike<number>): Float64Array {
  const shares = new Float64Array(counts);
  let total = 0;
  for (let bin = 0; bin < shares.length; bin++) total += shares[bin];
  if (total > 0) for (let bin = 0; bin < shares.length; bin++) shares[bin] /= total;
  return shares;
}

/** Adds up a histogram's bins into fewer. */
export function pool(fine: ArrayLike<number>, bins: number, binOf: (fineBin: number) => number): Float64Array {
  const pooled = new Float64Array(bins);
  for (let bin = 0; bin < fine.length; bin++) pooled[binOf(bin)] += fine[bin];
  return pooled;
}
