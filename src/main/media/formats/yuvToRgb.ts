// Sets up the kernel that converts what phones write. FFmpeg's converter is a level too dark when it is as quick.
import { copyIn, SLACK, scratchKernel } from '../../compute/scratch.ts';
import type { Size } from '../size.ts';
import { yuvToRgbKernel } from './generated/yuvToRgb.ts';

/** The shares of red and blue in luma, for the matrices of ITU-T H.273: BT.709, BT.601 twice, and BT.2020. */
const SHARES: Record<number, [kr: number, kb: number] | undefined> = {
  1: [0.2126, 0.0722],
  5: [0.299, 0.114],
  6: [0.299, 0.114],
  9: [0.2627, 0.0593],
};
/** A kernel's memory never shrinks. */
const MAX_PIXELS = 17_000_000;

/** Eight bits a sample, with one of each chroma to four of luma. */
interface Yuv420 {
  planes: Buffer[];
  strides: number[];
  matrix: number;
  isFullRange: boolean;
}

export interface Rows {
  pixels: Buffer;
  stride: number;
}

const withKernel = scratchKernel(yuvToRgbKernel);

/** `size` is after the reduction. The rows are valid until the next call. Gives nothing for work that it does not do. */
export function yuvToRgb(source: Yuv420, { width, height }: Size, reduction: number): Rows | undefined {
  const { planes, strides, matrix, isFullRange } = source;
  const shares = SHARES[matrix];
  if (!shares || reduction > 2 || planes[0].length > MAX_PIXELS) return undefined;
  return withKernel((kernel) => {
    const { setMatrix, convertRow, convertRowHalved } = kernel.exports;
    const stride = 3 * width;
    const target = kernel.allocate(stride * height + SLACK);
    const [luma, cb, cr] = planes.map((plane) => copyIn(kernel, plane));
    setMatrix(...shares, isFullRange);
    const convert = reduction === 2 ? convertRowHalved : convertRow;
    for (let row = 0; row < height; row++) {
      const lumaRow = row * reduction;
      const chromaAt = (lumaRow >> 1) * strides[1];
      convert(luma + lumaRow * strides[0], cb + chromaAt, cr + chromaAt, target + row * stride, width, strides[0]);
    }
    return { pixels: Buffer.from(kernel.memory.buffer, target, stride * height), stride };
  });
}
