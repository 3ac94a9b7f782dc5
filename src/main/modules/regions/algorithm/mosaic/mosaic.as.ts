// Scans of colour mosaics. A row of a mosaic is one vector, so sixteen positions of a window are tried at once.
import { gapsBetween, sumOfLanes } from '../../../../compute/simd/bytes.as';

const ROW: usize = 16;
const PLANE: usize = 256;
/** A test is a vector of lower ends, a vector of upper ends, and the offset of its cell in a vector of its own. */
const TEST: usize = 48;
/** A survivor is the sums of one row of positions, then the address of that row. */
const SURVIVOR: usize = 32;
/** A stage is four tests, whose ranges fit in registers. */
const STAGE: usize = 4 * TEST;
const TIE_LEVELS = 4;
/** Early termination: after k of n stages, a sum may exceed k / n of the limit by this many levels. */
const ALLOWANCE = 8;

/** How far each of a row's cells lies outside a range. */
function excess(cells: usize, low: v128, high: v128): v128 {
  const values = v128.load(cells);
  return v128.or(i8x16.sub_sat_u(low, values), i8x16.sub_sat_u(values, high));
}

/** A bit for each lane that is within the limit. */
function within(sums: v128, limit: v128): i32 {
  return i8x16.bitmask(i8x16.eq(i8x16.min_u(sums, limit), sums));
}

/**
 * Adds one stage of tests to each survivor, and keeps those with a position within the limit. It never branches.
 * For the first stage, `start` and `end` hold the list of mosaics instead, each of which gives `rows` survivors.
 */
function filterLevel(
  survivors: usize,
  start: usize,
  end: usize,
  tests: usize,
  limit: v128,
  rows: i32,
  initial: v128,
): usize {
  const cell0 = load<usize>(tests, 0 * TEST + 32);
  const low0 = v128.load(tests, 0 * TEST);
  const high0 = v128.load(tests, 0 * TEST + 16);
  const cell1 = load<usize>(tests, 1 * TEST + 32);
  const low1 = v128.load(tests, 1 * TEST);
  const high1 = v128.load(tests, 1 * TEST + 16);
  const cell2 = load<usize>(tests, 2 * TEST + 32);
  const low2 = v128.load(tests, 2 * TEST);
  const high2 = v128.load(tests, 2 * TEST + 16);
  const cell3 = load<usize>(tests, 3 * TEST + 32);
  const low3 = v128.load(tests, 3 * TEST);
  const high3 = v128.load(tests, 3 * TEST + 16);
  let kept = survivors;
  for (let item = start; item < end; item += rows ? 4 : SURVIVOR) {
    let row = rows ? load<usize>(item) : load<usize>(item, 16);
    const rowsEnd = row + rows * ROW;
    do {
      const first = i8x16.add_sat_u(excess(row + cell0, low0, high0), excess(row + cell1, low1, high1));
      const second = i8x16.add_sat_u(excess(row + cell2, low2, high2), excess(row + cell3, low3, high3));
      const sums = i8x16.add_sat_u(rows ? initial : v128.load(item), i8x16.add_sat_u(first, second));
      v128.store(kept, sums);
      store<usize>(kept, row, 16);
      kept += SURVIVOR * usize(within(sums, limit) !== 0);
      row += ROW;
    } while (rows && row < rowsEnd);
  }
  return kept;
}

/** The limit is prorated by stage. This is a heuristic: a sum far beyond it is unlikely to end within the whole limit. */
function limitAfter(stage: i32, stages: i32, limit: i32): v128 {
  return i8x16.splat(i8(stage === stages || limit === 255 ? limit : min(limit, ALLOWANCE + (limit * stage) / stages)));
}

/** How far the cells lie from the middles of their ranges, which tells apart positions with the same sum. */
function offCentre(row: usize, tests: usize, end: usize): v128 {
  let sums = i8x16.splat(0);
  for (let test = tests; test < end; test += TEST) {
    const middle = i8x16.avgr_u(v128.load(test), v128.load(test, 16));
    const apart = gapsBetween(middle, v128.load(row + load<usize>(test, 32)));
    sums = i8x16.add_sat_u(sums, i8x16.avgr_u(apart, i8x16.splat(0)));
  }
  return sums;
}

/** Reads a byte of every cache line of the listed mosaics. So they all load at once, not each when it is needed. */
export function prefetch(mosaics: usize, count: i32): i32 {
  let sum = 0;
  for (let index = 0; index < count; index++) {
    const mosaic = load<usize>(mosaics + index * 4);
    for (let line = mosaic; line < mosaic + 3 * PLANE; line += 64) sum += load<u8>(line);
  }
  return sum;
}

/**
 * Slides a cascade over `columns` × `rows` positions of each listed mosaic, stage by stage. A position's score is
 * `sum << 8 | offCentre`. For each mosaic with a score of at most `limit`, writes its address and
 * `score << 8 | position` of its best position. Returns how many there are.
 */
export function slide(
  mosaics: usize,
  count: i32,
  tests: usize,
  stages: i32,
  columns: i32,
  rows: i32,
  limit: i32,
  survivors: usize,
  hits: usize,
): i32 {
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const overhanging = i8x16.ge_s(lanes, i8x16.splat(i8(columns)));
  const sumLimit = i8x16.splat(i8(limit >> 8));
  const testsEnd = tests + stages * STAGE;
  // Also tells the compiler which kind of stage the first is.
  if (rows === 0) return 0;
  const listEnd = mosaics + count * 4;
  const firstLimit = limitAfter(1, stages, limit >> 8);
  let end = inline.always(filterLevel(survivors, mosaics, listEnd, tests, firstLimit, rows, overhanging));
  for (let stage = 1; stage < stages && end > survivors; stage++) {
    const next = limitAfter(stage + 1, stages, limit >> 8);
    end = inline.always(filterLevel(survivors, survivors, end, tests + stage * STAGE, next, 0, overhanging));
  }

  let found = 0;
  for (let survivor = survivors; survivor < end; ) {
    // Mosaics start at multiples of a plane.
    const mosaic = load<usize>(survivor, 16) & ~(PLANE - 1);
    let best = u32.MAX_VALUE;
    for (; survivor < end && load<usize>(survivor, 16) - mosaic < PLANE; survivor += SURVIVOR) {
      const row = load<usize>(survivor, 16);
      const sums = v128.load(survivor);
      const ties = offCentre(row, tests, min(testsEnd, tests + TIE_LEVELS * STAGE));
      v128.store(survivor, ties, 16);
      const below = i8x16.bitmask(i8x16.lt_u(sums, sumLimit));
      let passed = (below | (within(sums, sumLimit) & within(ties, i8x16.splat(i8(limit))))) & ((1 << columns) - 1);
      for (; passed; passed &= passed - 1) {
        const column = ctz(passed);
        const score = (u32(load<u8>(survivor + column)) << 8) | load<u8>(survivor + column, 16);
        best = min(best, (score << 8) | u32(row - mosaic + column));
      }
    }
    store<usize>(hits + found * 8, mosaic);
    store<u32>(hits + found * 8, best, 4);
    found += i32(best !== u32.MAX_VALUE);
  }
  return found;
}

/**
 * The weighted city-block distance from the query to each listed mosaic. A term is a row of the query, the row's
 * weights from 0 to 127, and its offset.
 */
export function compareInPlace(mosaics: usize, count: i32, terms: usize, termCount: i32, distances: usize): void {
  for (let index = 0; index < count; index++) {
    const mosaic = load<usize>(mosaics + index * 4);
    let sums = i32x4.splat(0);
    for (let term = terms; term < terms + termCount * TEST; term += TEST) {
      const apart = gapsBetween(v128.load(term), v128.load(mosaic + load<usize>(term, 32)));
      const weights = v128.load(term, 16);
      const weighted = i16x8.add(i16x8.extmul_low_i8x16_u(apart, weights), i16x8.extmul_high_i8x16_u(apart, weights));
      sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_u(weighted));
    }
    store<i32>(distances + index * 4, sumOfLanes(sums));
  }
}

/** A cell counts fully for a colour up to `NEAR - FULL` levels from it, and not at all from `NEAR` on. */
const NEAR: i8 = 100;
const FULL: i8 = 70;

/**
 * Writes a float for each listed mosaic and each colour: the share of cells near it, judged by every other row. A colour
 * is four vectors: its three bytes, and how much a grey cell may count.
 */
export function sharesNear(mosaics: usize, count: i32, colours: usize, colourCount: i32, shares: usize): void {
  const near = i8x16.splat(NEAR);
  const full = i8x16.splat(FULL);
  const grey = i8x16.splat(-128);
  for (let index = 0; index < count; index++) {
    const mosaic = load<usize>(mosaics + index * 4);
    for (let colour = colours; colour < colours + colourCount * 64; colour += 64, shares += 4) {
      const luma = v128.load(colour);
      const blueness = v128.load(colour, 16);
      const redness = v128.load(colour, 32);
      const ifGrey = v128.load(colour, 48);
      let sums = i16x8.splat(0);
      for (let row = mosaic; row < mosaic + PLANE; row += 2 * ROW) {
        const blue = v128.load(row, PLANE);
        const red = v128.load(row, 2 * PLANE);
        const chromaGap = i8x16.avgr_u(gapsBetween(blue, blueness), gapsBetween(red, redness));
        const gap = i8x16.add_sat_u(gapsBetween(v128.load(row), luma), chromaGap);
        const isGrey = v128.and(i8x16.eq(blue, grey), i8x16.eq(red, grey));
        const most = v128.and(full, v128.or(ifGrey, v128.not(isGrey)));
        sums = i16x8.add(sums, i16x8.extadd_pairwise_i8x16_u(i8x16.min_u(most, i8x16.sub_sat_u(near, gap))));
      }
      store<f32>(shares, f32(sumOfLanes(i32x4.extadd_pairwise_i16x8_u(sums))) / (128 * f32(FULL)));
    }
  }
}
