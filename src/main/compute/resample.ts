import type { Rect } from '../../shared/contract/query.ts';
import { WHOLE } from '../../shared/regions.ts';
import { resampleKernel } from './generated/resample.ts';
import type { Pixels } from './pixels.ts';
import { allocateZeros, copyIn, scratchKernel } from './scratch.ts';

/** In pixels. A rectangle with no extent gives the colour of the pixel that it lies on. */
const MIN_EXTENT = 1e-3;

const withKernel = scratchKernel(resampleKernel);

function span(start: number, length: number, pixels: number): [number, number] {
  const first = Math.max(0, Math.min(start * pixels, pixels - MIN_EXTENT));
  return [first, Math.min(pixels, Math.max(first + MIN_EXTENT, (start + length) * pixels))];
}

/** Stretches `rect` of the picture to the given size. Each new pixel is the mean of the area that it covers. */
export function resample(source: Pixels, size: { width: number; height: number }, rect: Rect = WHOLE): Pixels {
  const { width, height } = size;
  const [left, right] = span(rect[0], rect[2], source.width);
  const [top, bottom] = span(rect[1], rect[3], source.height);
  const firstRow = Math.floor(top);
  const rows = source.rgb.subarray(firstRow * source.width * 3, Math.ceil(bottom) * source.width * 3);

  return withKernel((kernel) => {
    const input = copyIn(kernel, rows);
    const output = allocateZeros(kernel, width * height * 3);
    const line = allocateZeros(kernel, source.width * 12);
    const plan = kernel.allocate(width * 16 + source.width * 4);
    const area = [left, top - firstRow, right, bottom - firstRow] as const;
    kernel.exports.resample(input, source.width, ...area, output, width, height, line, plan);
    return { width, height, rgb: kernel.bytes(output, width * height * 3).slice() };
  });
}
