// Finds lines of type in a thumbnail, where single letters are too small to tell apart.
import { gapsBetween } from '../../../compute/simd/bytes.as';

/** The picture is read in strips this narrow, within which a tilted line stays level and the light even. */
export const STRIP = 24;
/** In levels of brightness between the lightest and darkest pixel of a strip's row. */
const MAX_BLANK_RANGE = 20;
const MIN_INK_RANGE = 32;
/** Between close or tilted lines no row is blank, but one has this little of the line's contrast. */
const MAX_GAP_SHARE = 0.45;
const MIN_LINE_ROWS = 2;
const MAX_LINE_ROWS = 18;
/** Letters go from paper to ink and back several times in a strip. An outline does so once. */
const MIN_SWINGS = 3.5;
const SAME_PAPER_LEVELS = 16;

/** What the last reading found. A clear line has blank paper on both sides. */
export let rowsRead = 0;
export let blankRows = 0;
export let lines = 0;
export let clearLines = 0;

/** Copies a strip's green, which stands for brightness, a column after another and `pitch` bytes apart. */
function gather(rgb: i32, rows: i32, along: i32, across: i32, strip: i32, pitch: i32): void {
  for (let column = 0; column < STRIP; column++) {
    let from = rgb + column * along;
    for (let to = strip + column * pitch, end = to + rows; to < end; to++, from += across)
      store<u8>(to, load<u8>(from, 1));
  }
}

/** Lists the lightest level of each row, then its range, and then as u16 the sum of its steps. */
function measure(strip: i32, rows: i32, pitch: i32, measures: i32): void {
  for (let row = 0; row < rows; row += 16) {
    let previous = v128.load(strip + row);
    let darkest = previous;
    let lightest = previous;
    let lowTravel = i16x8.splat(0);
    let highTravel = lowTravel;
    for (let column = 1; column < STRIP; column++) {
      const levels = v128.load(strip + column * pitch + row);
      const steps = gapsBetween(levels, previous);
      darkest = i8x16.min_u(darkest, levels);
      lightest = i8x16.max_u(lightest, levels);
      lowTravel = i16x8.add(lowTravel, i16x8.extend_low_i8x16_u(steps));
      highTravel = i16x8.add(highTravel, i16x8.extend_high_i8x16_u(steps));
      previous = levels;
    }
    v128.store(measures + row, lightest);
    v128.store(measures + pitch + row, i8x16.sub(lightest, darkest));
    v128.store(measures + 2 * (pitch + row), lowTravel);
    v128.store(measures + 2 * (pitch + row), highTravel, 16);
  }
}

function countLines(measures: i32, rows: i32, pitch: i32): void {
  let paper = -256;
  let run = 0;
  let lettered = 0;
  let contrast = 0;
  let wasBlank = false;
  for (let row = 0; row < rows; row++) {
    const lightest = <i32>load<u8>(measures + row);
    const range = <i32>load<u8>(measures + pitch + row);
    const isBlank = range <= MAX_BLANK_RANGE;
    if (isBlank) blankRows++;
    else if (range > MAX_GAP_SHARE * contrast || lightest < paper - SAME_PAPER_LEVELS) {
      contrast = max(contrast, range);
      run++;
      if (range >= MIN_INK_RANGE && load<u16>(measures + 2 * (pitch + row)) >= MIN_SWINGS * range) lettered++;
      continue;
    }
    const isLine = run >= MIN_LINE_ROWS && run <= MAX_LINE_ROWS && 3 * lettered >= run;
    if (isLine && abs(lightest - paper) <= SAME_PAPER_LEVELS) {
      lines++;
      if (wasBlank && isBlank) clearLines++;
    }
    wasBlank = isBlank;
    paper = lightest;
    run = lettered = contrast = 0;
  }
}

/**
 * `along` and `across` are the steps in bytes within a line of type, and from one row to the next.
 * `scratch` has STRIP + 4 columns of 16 bytes more than there are rows.
 */
export function read(rgb: i32, length: i32, rows: i32, along: i32, across: i32, scratch: i32): void {
  const pitch = rows + 16;
  const measures = scratch + STRIP * pitch;
  rowsRead = blankRows = lines = clearLines = 0;
  for (let left = 0; left + STRIP <= length; left += STRIP) {
    gather(rgb + left * along, rows, along, across, scratch, pitch);
    measure(scratch, rows, pitch, measures);
    countLines(measures, rows, pitch);
    rowsRead += rows;
  }
}
