// Finds lines of type in a thumbnail, where single letters are too small to tell apart.
import type { Pixels } from '../../../compute/pixels.ts';

/** The picture is read in strips this narrow, within which a tilted line stays level and the light even. */
const STRIP = 24;
/** In levels of brightness between the lightest and darkest pixel of a strip's row. */
const [MAX_BLANK_RANGE, MIN_INK_RANGE] = [20, 32];
/** Between close or tilted lines no row is blank, but one has this little of the line's contrast. */
const MAX_GAP_SHARE = 0.45;
/** Railings and windows pass for close lines more often than for lines with blank paper on both sides. */
const CLEAR_LINE_WEIGHT = 2.5;
const LINE_ROWS = { min: 2, max: 18 };
/** Letters go from paper to ink and back several times in a strip. An outline does so once. */
const MIN_SWINGS = 3.5;
const SAME_PAPER_LEVELS = 16;
/** Photos of things seldom have this share of blank rows, so a few rows spare most of them the whole reading. */
const MIN_BLANK_SHARE = 0.25;
const SAMPLED_ROWS = 16;

/** As `Math.min(0, value)`, but without a branch, which the noise in a photo makes the processor guess wrongly. */
const belowZero = (value: number) => value & (value >> 31);

/** `along` and `across` are the steps in bytes within a line of type, and from one row to the next. */
function read(rgb: Uint8Array, length: number, rows: number, along: number, across: number, rowStep: number) {
  const found = { blank: 0, lines: 0, clearLines: 0, total: 0 };
  for (let left = 0; left + STRIP <= length; left += STRIP) {
    let [paper, run, lettered, contrast] = [Number.NaN, 0, 0, 0];
    let wasBlank = false;
    for (let row = 0; row < rows; row += rowStep) {
      // Green stands for brightness.
      let at = left * along + row * across + 1;
      let previous = rgb[at];
      let darkest = previous;
      let lightest = previous;
      let travel = 0;
      for (let step = 1; step < STRIP; step++) {
        at += along;
        const value = rgb[at];
        darkest += belowZero(value - darkest);
        lightest -= belowZero(lightest - value);
        travel += value - previous - 2 * belowZero(value - previous);
        previous = value;
      }
      const range = lightest - darkest;
      found.total++;
      const isBlank = range <= MAX_BLANK_RANGE;
      if (isBlank) found.blank++;
      else if (range > MAX_GAP_SHARE * contrast || lightest < paper - SAME_PAPER_LEVELS) {
        contrast = Math.max(contrast, range);
        run++;
        if (range >= MIN_INK_RANGE && travel >= MIN_SWINGS * range) lettered++;
        continue;
      }
      const isLine = run >= LINE_ROWS.min && run <= LINE_ROWS.max && 3 * lettered >= run;
      if (isLine && Math.abs(lightest - paper) <= SAME_PAPER_LEVELS) {
        found.lines++;
        if (wasBlank && isBlank) found.clearLines++;
      }
      wasBlank = isBlank;
      paper = lightest;
      run = lettered = contrast = 0;
    }
  }
  return found;
}

/** How many stretches of type, each a strip wide, the picture has upright or on its side. */
export function countPrint({ rgb, width, height }: Pixels): number {
  const sample = read(rgb, width, height, 3, 3 * width, Math.ceil(height / SAMPLED_ROWS));
  if (sample.blank <= MIN_BLANK_SHARE * sample.total) return 0;
  const readings = [read(rgb, width, height, 3, 3 * width, 1), read(rgb, height, width, 3 * width, 3, 1)];
  return Math.max(...readings.flatMap(({ lines, clearLines }) => [lines, CLEAR_LINE_WEIGHT * clearLines]));
}
