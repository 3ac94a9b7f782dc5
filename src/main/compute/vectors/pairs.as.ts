// Distances between all pairs of a few thousand rows, in 16-bit arithmetic.
import { eightValues, highFloats, lowFloats, sumOfLanes } from '../simd/rows.as';

/** Keeps a sum of 512 squared differences within 32 bits a lane. */
const FARTHEST: i16 = 2000;
/** Loaded, as a constant vector would be rebuilt inside the loop. */
const ONE = memory.data<i16>([1]);

function centred(values: v128, means: usize, scales: usize): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(f32x4.sub(values, v128.load(means)), v128.load(scales))));
}

/** Writes (value - mean) × scale for each feature of a row. `length` is a multiple of 8. */
export function standardise(row: usize, length: i32, wide: bool, means: usize, scales: usize, point: usize): void {
  for (let feature = 0; feature < length; feature += 8) {
    const values = eightValues(row, feature, wide);
    const low = centred(lowFloats(values), means + 4 * feature, scales + 4 * feature);
    const high = centred(highFloats(values), means + 4 * feature + 16, scales + 4 * feature + 16);
    const lanes = i16x8.narrow_i32x4_s(low, high);
    v128.store(point + 2 * feature, i16x8.max_s(i16x8.min_s(lanes, i16x8.splat(FARTHEST)), i16x8.splat(-FARTHEST)));
  }
}

function addSquares(sum: v128, a: v128, b: v128): v128 {
  const difference = i16x8.sub(a, b);
  return i32x4.add(sum, i32x4.dot_i16x8_s(difference, difference));
}

function addMagnitudes(sum: v128, a: v128, b: v128, ones: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(i16x8.abs(i16x8.sub(a, b)), ones));
}

function addTo(distance: usize, sum: v128, unit: f32): void {
  store<f32>(distance, load<f32>(distance) + unit * sumOfLanes(f32x4.convert_i32x4_s(sum)));
}

/** Adds the distances from one point to four that follow each other, which share its loads. */
function toFour(point: usize, others: usize, bytes: i32, power: i32, unit: f32, distances: usize): void {
  const ones = v128.load16_splat(ONE);
  let first = i32x4.splat(0);
  let second = first;
  let third = first;
  let fourth = first;
  for (const end = point + bytes; point < end; point += 16, others += 16) {
    const values = v128.load(point);
    if (power === 1) {
      first = addMagnitudes(first, values, v128.load(others), ones);
      second = addMagnitudes(second, values, v128.load(others + bytes), ones);
      third = addMagnitudes(third, values, v128.load(others + 2 * bytes), ones);
      fourth = addMagnitudes(fourth, values, v128.load(others + 3 * bytes), ones);
    } else {
      first = addSquares(first, values, v128.load(others));
      second = addSquares(second, values, v128.load(others + bytes));
      third = addSquares(third, values, v128.load(others + 2 * bytes));
      fourth = addSquares(fourth, values, v128.load(others + 3 * bytes));
    }
  }
  addTo(distances, first, unit);
  addTo(distances + 4, second, unit);
  addTo(distances + 8, third, unit);
  addTo(distances + 12, fourth, unit);
}

/**
 * Adds to a table the distances from each of the first `rows` points to all `columns`, a multiple of 4. Below the
 * diagonal they are copied from above it.
 */
export function addDistances(
  points: usize,
  length: i32,
  rows: i32,
  columns: i32,
  power: i32,
  unit: f32,
  table: usize,
): void {
  for (let column = 0; column < columns; column += 4) {
    for (let row = 0; row < min(rows, column + 4); row++) {
      toFour(
        points + 2 * length * row,
        points + 2 * length * column,
        2 * length,
        power,
        unit,
        table + 4 * (row * columns + column),
      );
    }
  }
  for (let row = 1; row < rows; row++) {
    for (let column = 0; column < row; column++) {
      store<f32>(table + 4 * (row * columns + column), load<f32>(table + 4 * (column * columns + row)));
    }
  }
}
