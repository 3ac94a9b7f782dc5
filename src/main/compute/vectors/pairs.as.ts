// Distances between all pairs of a few thousand rows, in 16-bit arithmetic. Points lie in fours, which take turns by
// eight features.
import { eightValues, highFloats, lowFloats } from '../simd/rows.as';
import { lowestDistance } from '../simd/select.as';

/** Keeps a sum of 512 squared differences within 32 bits a lane. */
const FARTHEST: i16 = 2000;
/** Loaded, as a constant vector would be rebuilt inside the loop. */
const ONE = memory.data<i16>([1]);

function centred(values: v128, means: usize, scales: usize): v128 {
  return i32x4.relaxed_trunc_f32x4_s(f32x4.nearest(f32x4.mul(f32x4.sub(values, v128.load(means)), v128.load(scales))));
}

function pointAt(points: usize, length: i32, index: i32): usize {
  return points + (index & ~3) * 2 * length + (index & 3) * 16;
}

/** Writes (value - mean) × scale for each feature of a row, and the sums of their squares. `length` is a multiple of 8. */
export function standardise(
  row: usize,
  length: i32,
  wide: bool,
  means: usize,
  scales: usize,
  points: usize,
  squares: usize,
  index: i32,
): void {
  const point = pointAt(points, length, index);
  let sums = i32x4.splat(0);
  for (let feature = 0; feature < length; feature += 8) {
    const values = eightValues(row, feature, wide);
    const low = centred(lowFloats(values), means + 4 * feature, scales + 4 * feature);
    const high = centred(highFloats(values), means + 4 * feature + 16, scales + 4 * feature + 16);
    const lanes = i16x8.max_s(
      i16x8.min_s(i16x8.narrow_i32x4_s(low, high), i16x8.splat(FARTHEST)),
      i16x8.splat(-FARTHEST),
    );
    v128.store(point + 8 * feature, lanes);
    sums = i32x4.add(sums, i32x4.dot_i16x8_s(lanes, lanes));
  }
  v128.store(squares + 16 * index, sums);
}

/** Squared differences come from products, which take one instruction less: (a - b)² = a² + b² - 2ab. */
function addTerms(sum: v128, a: v128, b: v128, power: i32, ones: v128): v128 {
  return i32x4.add(sum, power === 1 ? i32x4.dot_i16x8_s(i16x8.abs(i16x8.sub(a, b)), ones) : i32x4.dot_i16x8_s(a, b));
}

function finished(sum: v128, own: usize, other: usize, power: i32): v128 {
  const squares = i32x4.add(v128.load(own), v128.load(other));
  return f32x4.convert_i32x4_s(power === 1 ? sum : i32x4.sub(squares, i32x4.add(sum, sum)));
}

function pairSums(a: v128, b: v128): v128 {
  return f32x4.add(v128.shuffle<f32>(a, b, 0, 2, 4, 6), v128.shuffle<f32>(a, b, 1, 3, 5, 7));
}

/** Adds four distances to the table, from the sums of their terms and the addresses of their points' squares. */
function addFour(
  a: v128,
  b: v128,
  c: v128,
  d: v128,
  own: usize,
  others: usize,
  power: i32,
  unit: f32,
  to: usize,
): void {
  const sums = pairSums(
    pairSums(finished(a, own, others, power), finished(b, own, others + 16, power)),
    pairSums(finished(c, own, others + 32, power), finished(d, own, others + 48, power)),
  );
  v128.store(to, f32x4.add(v128.load(to), f32x4.mul(sums, f32x4.splat(unit))));
}

/** Adds the distances from two points to four, which share their loads. */
function addTile(
  points: usize,
  squares: usize,
  length: i32,
  row: i32,
  column: i32,
  power: i32,
  unit: f32,
  to: usize,
  stride: usize,
): void {
  const ones = v128.load16_splat(ONE);
  let upper0 = i32x4.splat(0);
  let upper1 = upper0;
  let upper2 = upper0;
  let upper3 = upper0;
  let lower0 = upper0;
  let lower1 = upper0;
  let lower2 = upper0;
  let lower3 = upper0;
  let others = pointAt(points, length, column);
  for (let own = pointAt(points, length, row), end = own + 8 * length; own < end; own += 64, others += 64) {
    const upper = v128.load(own);
    const lower = v128.load(own, 16);
    upper0 = inline.always(addTerms(upper0, upper, v128.load(others), power, ones));
    lower0 = inline.always(addTerms(lower0, lower, v128.load(others), power, ones));
    upper1 = inline.always(addTerms(upper1, upper, v128.load(others, 16), power, ones));
    lower1 = inline.always(addTerms(lower1, lower, v128.load(others, 16), power, ones));
    upper2 = inline.always(addTerms(upper2, upper, v128.load(others, 32), power, ones));
    lower2 = inline.always(addTerms(lower2, lower, v128.load(others, 32), power, ones));
    upper3 = inline.always(addTerms(upper3, upper, v128.load(others, 48), power, ones));
    lower3 = inline.always(addTerms(lower3, lower, v128.load(others, 48), power, ones));
  }
  const ofRow = squares + 16 * row;
  const ofColumn = squares + 16 * column;
  inline.always(addFour(upper0, upper1, upper2, upper3, ofRow, ofColumn, power, unit, to));
  inline.always(addFour(lower0, lower1, lower2, lower3, ofRow + 16, ofColumn, power, unit, to + stride));
}

/**
 * Adds to a table the distances from each of the first `rows` points, an even number, to all `columns`, a multiple of 4.
 * Below the diagonal they are copied from above it.
 */
export function addDistances(
  points: usize,
  squares: usize,
  length: i32,
  rows: i32,
  columns: i32,
  power: i32,
  unit: f32,
  table: usize,
): void {
  for (let column = 0; column < columns; column += 4) {
    for (let row = 0; row < min(rows, column + 4); row += 2) {
      const to = table + 4 * (row * columns + column);
      // Each power gets a loop without branches.
      if (power === 1) inline.always(addTile(points, squares, length, row, column, 1, unit, to, 4 * columns));
      else inline.always(addTile(points, squares, length, row, column, 2, unit, to, 4 * columns));
    }
  }
  for (let row = 1; row < rows; row++) {
    for (let column = 0; column < row; column++) {
      store<f32>(table + 4 * (row * columns + column), load<f32>(table + 4 * (column * columns + row)));
    }
  }
}

/** Lists the `wanted` lowest of some distances by their indexes, in rising order of those. Ties go to the earlier. */
export function listLowest(distances: usize, count: i32, wanted: i32, indexes: usize): void {
  const limit = f32x4.splat(lowestDistance(distances, count, wanted));
  let ties = wanted;
  for (let at = distances; at < distances + 4 * count; at += 16)
    ties -= popcnt(i32x4.bitmask(f32x4.lt(v128.load(at), limit)));
  for (let first = 0; first < count; first += 4) {
    const four = v128.load(distances + 4 * first);
    const below = i32x4.bitmask(f32x4.lt(four, limit));
    for (let within = i32x4.bitmask(f32x4.le(four, limit)); within; within &= within - 1) {
      if (!(within & -within & below) && ties-- <= 0) continue;
      store<i32>(indexes, first + ctz(within));
      indexes += 4;
    }
  }
}
