import type { Pixels } from '../../../compute/pixels.ts';
import { copyIn, scratchKernel } from '../../../compute/scratch.ts';
import { printKernel } from './generated/print.ts';

/** Railings and windows pass for close lines more often than for lines with blank paper on both sides. */
const CLEAR_LINE_WEIGHT = 2.5;
/** Photos of things seldom have this share of blank rows, so a few rows spare most of them the whole reading. */
const MIN_BLANK_SHARE = 0.25;
const SAMPLED_ROWS = 16;

const withKernel = scratchKernel(printKernel);

/** How many stretches of type, each a strip wide, the picture has upright or on its side. */
export function countPrint({ rgb, width, height }: Pixels): number {
  return withKernel((kernel) => {
    const { STRIP, read, rowsRead, blankRows, lines, clearLines } = kernel.exports;
    const picture = copyIn(kernel, rgb);
    const scratch = kernel.allocate((STRIP.value + 4) * (Math.max(width, height) + 16));
    const count = (length: number, rows: number, along: number, across: number) => {
      read(picture, length, rows, along, across, scratch);
      return Math.max(lines.value, CLEAR_LINE_WEIGHT * clearLines.value);
    };
    const rowStep = Math.ceil(height / SAMPLED_ROWS);
    count(width, Math.ceil(height / rowStep), 3, 3 * width * rowStep);
    if (blankRows.value <= MIN_BLANK_SHARE * rowsRead.value) return 0;
    return Math.max(count(width, height, 3, 3 * width), count(height, width, 3 * width, 3));
  });
}
