// Scans of colour mosaics. A row of a mosaic is one vector, so sixteen positions of a window are tried at once.

const ROW: usize = 16;
const PLANE: usize = 256;
/** A test is a vector of lower ends, a vector of upper ends, and the offset of its cell in a vector of its own. */
const TEST: usize = 48;
/** A survivor is the sums of one row of positions, then the address of that row. */
const SURVIVOR: usize = 32;
const TESTS_PER_LEVEL = 6;

/** How far each of a row's cells lies outside the test's range. */
function excess(cells: usize, test: usize): v128 {
  const values = v128.load(cells);
  return v128.or(i8x16.sub_sat_u(v128.load(test), values), i8x16.sub_sat_u(values, v128.load(test, 16)));
}

/** Adds one level of tests to each survivor, and keeps those with a position within the limit. It never branches. */
function filterLevel(survivors: usize, end: usize, tests: usize, limit: v128): usize {
  const a = load<usize>(tests, 32);
  const b = load<usize>(tests + TEST, 32);
  const c = load<usize>(tests + 2 * TEST, 32);
  const d = load<usize>(tests + 3 * TEST, 32);
  const e = load<usize>(tests + 4 * TEST, 32);
  const f = load<usize>(tests + 5 * TEST, 32);
  let kept = survivors;
  for (let survivor = survivors; survivor < end; survivor += SURVIVOR) {
    const row = load<usize>(survivor, 16);
    let sums = i8x16.add_sat_u(v128.load(survivor), excess(row + a, tests));
    sums = i8x16.add_sat_u(sums, excess(row + b, tests + TEST));
    sums = i8x16.add_sat_u(sums, excess(row + c, tests + 2 * TEST));
    sums = i8x16.add_sat_u(sums, excess(row + d, tests + 3 * TEST));
    sums = i8x16.add_sat_u(sums, excess(row + e, tests + 4 * TEST));
    sums = i8x16.add_sat_u(sums, excess(row + f, tests + 5 * TEST));
    v128.store(kept, sums);
    store<usize>(kept, row, 16);
    kept += SURVIVOR * usize(i8x16.bitmask(i8x16.le_u(sums, limit)) !== 0);
  }
  return kept;
}

/** How far the cells lie from the middles of their ranges, which tells apart positions that pass every test. */
function offCentre(row: usize, tests: usize, end: usize): v128 {
  let sums = i8x16.splat(0);
  for (let test = tests; test < end; test += TEST) {
    const middle = i8x16.avgr_u(v128.load(test), v128.load(test, 16));
    const values = v128.load(row + load<usize>(test, 32));
    const gaps = v128.or(i8x16.sub_sat_u(middle, values), i8x16.sub_sat_u(values, middle));
    sums = i8x16.add_sat_u(sums, i8x16.avgr_u(gaps, i8x16.splat(0)));
  }
  return sums;
}

/**
 * Slides a probe over `columns` × `rows` positions of each listed mosaic, level by level. For each mosaic with a
 * sum of at most `limit`, writes its address and `sum << 16 | offCentre << 8 | position` of its best position.
 * Returns how many there are.
 */
export function slide(
  mosaics: usize,
  count: i32,
  tests: usize,
  levels: i32,
  columns: i32,
  rows: i32,
  limit: i32,
  survivors: usize,
  hits: usize,
): i32 {
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const overhanging = i8x16.ge_s(lanes, i8x16.splat(i8(columns)));
  let end = survivors;
  for (let index = 0; index < count; index++) {
    const mosaic = load<usize>(mosaics + index * 4);
    for (let row = mosaic; row < mosaic + rows * ROW; row += ROW, end += SURVIVOR) {
      v128.store(end, overhanging);
      store<usize>(end, row, 16);
    }
  }
  for (let level = 0; level < levels && end > survivors; level++) {
    end = filterLevel(survivors, end, tests + level * TESTS_PER_LEVEL * TEST, i8x16.splat(i8(limit)));
  }

  let found = 0;
  for (let survivor = survivors; survivor < end; ) {
    // Mosaics start at multiples of a plane.
    const mosaic = load<usize>(survivor, 16) & ~(PLANE - 1);
    let best = u32.MAX_VALUE;
    for (; survivor < end && load<usize>(survivor, 16) - mosaic < PLANE; survivor += SURVIVOR) {
      const row = load<usize>(survivor, 16);
      v128.store(survivor, offCentre(row, tests, tests + levels * TESTS_PER_LEVEL * TEST), 16);
      let passed = i8x16.bitmask(i8x16.le_u(v128.load(survivor), i8x16.splat(i8(limit)))) & ((1 << columns) - 1);
      for (; passed; passed &= passed - 1) {
        const column = ctz(passed);
        const score = (u32(load<u8>(survivor + column)) << 8) | load<u8>(survivor + column, 16);
        best = min(best, (score << 8) | u32(row - mosaic + column));
      }
    }
    store<usize>(hits + found * 8, mosaic);
    store<u32>(hits + found++ * 8, best, 4);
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
      const wanted = v128.load(term);
      const values = v128.load(mosaic + load<usize>(term, 32));
      const gaps = v128.or(i8x16.sub_sat_u(wanted, values), i8x16.sub_sat_u(values, wanted));
      const weights = v128.load(term, 16);
      const weighted = i16x8.add(i16x8.extmul_low_i8x16_u(gaps, weights), i16x8.extmul_high_i8x16_u(gaps, weights));
      sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_u(weighted));
    }
    const pairs = i32x4.add(sums, i32x4.shuffle(sums, sums, 2, 3, 0, 1));
    store<i32>(distances + index * 4, i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1));
  }
}
