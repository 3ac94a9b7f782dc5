// The kernel of a vector store. Its rows are here; its scans are in the files that it re-exports.
import { sumOfLanes as sumOfWholeLanes } from '../simd/bytes.as';
import { length, rowAt, rowBytes, wide } from '../simd/chunks.as';
import { eightValues, highFloats, lowFloats, sumOfLanes } from '../simd/rows.as';

export { configure } from '../simd/chunks.as';
export { fillTables, quantise } from '../simd/quantise.as';
export { collect, estimate, lowestEstimate } from '../simd/scan.as';
export { lowestDistance } from '../simd/select.as';
export { countDiffering, countOf, encodeSigns, lowestCount, takeWithin } from '../simd/signs.as';

/** Exported only so that the reads in `touch` are not optimised away. */
export let touched = 0;

/** Adds four whole numbers, or their negatives, to four 64-bit sums. */
function addFour(sums: usize, values: v128, sign: v128): void {
  v128.store(sums, i64x2.add(v128.load(sums), withSign(i64x2.extend_low_i32x4_u(values), sign)));
  v128.store(sums, i64x2.add(v128.load(sums, 16), withSign(i64x2.extend_high_i32x4_u(values), sign)), 16);
}

function withSign(values: v128, sign: v128): v128 {
  return i64x2.sub(v128.xor(values, sign), sign);
}

/** Adds the rows of a run of slots to the sums of values and of squares, or takes them out. The sums are exact. */
export function account(first: i32, end: i32, isAdded: bool, sums: usize): void {
  const sign = i32x4.splat(isAdded ? 0 : -1);
  // Squares of bytes add up in 32 bits, and a block's rows lie together. A square of two bytes fills 32 bits alone.
  for (let slot = first; slot < end; ) {
    const count = wide ? 1 : min(end - slot, 32 - (slot & 31));
    const rows = rowAt(slot);
    for (let feature = 0; feature < length; feature += 8) {
      let total = i16x8.splat(0);
      let lowSquares = total;
      let highSquares = total;
      for (let row = 0; row < count; row++) {
        const values = eightValues(rows + row * length, feature, wide);
        total = i16x8.add(total, values);
        lowSquares = i32x4.add(lowSquares, i32x4.extmul_low_i16x8_u(values, values));
        highSquares = i32x4.add(highSquares, i32x4.extmul_high_i16x8_u(values, values));
      }
      addFour(sums + 8 * feature, i32x4.extend_low_i16x8_u(total), sign);
      addFour(sums + 8 * feature + 32, i32x4.extend_high_i16x8_u(total), sign);
      addFour(sums + 8 * (length + feature), lowSquares, sign);
      addFour(sums + 8 * (length + feature) + 32, highSquares, sign);
    }
    slot += count;
  }
}

/** Power 1 gives |difference| × weight, 2 its square × weight, and 0 the signed product, for projections. */
function terms(values: v128, query: usize, weights: usize, power: i32): v128 {
  const difference = f32x4.sub(values, v128.load(query));
  const weighted = f32x4.mul(difference, v128.load(weights));
  return power === 1 ? f32x4.abs(weighted) : power === 2 ? f32x4.mul(weighted, difference) : weighted;
}

/** Reads a byte from each cache line of some rows, so that the processor waits for them all at once. */
function touch(slots: usize, count: i32): void {
  let seen = 0;
  for (let index = 0; index < count; index++) {
    const row = rowAt(max(0, load<i32>(slots + 4 * index)));
    for (let at = row & ~63, end = row + rowBytes(); at < end; at += 64) seen |= load<u8>(at);
  }
  touched = seen;
}

function weightedSum(row: usize, query: usize, weights: usize, power: i32, isWide: bool): f32 {
  let low = f32x4.splat(0);
  let high = f32x4.splat(0);
  for (let feature = 0, features = length; feature < features; feature += 8, query += 32, weights += 32) {
    const values = eightValues(row, feature, isWide);
    low = f32x4.add(low, inline.always(terms(lowFloats(values), query, weights, power)));
    high = f32x4.add(high, inline.always(terms(highFloats(values), query + 16, weights + 16, power)));
  }
  return sumOfLanes(f32x4.add(low, high));
}

const WHOLE_QUERY = memory.data(2048, 16);

/** Whether all features weigh the same and the query is of bytes, as with one photo's vector. It fills `WHOLE_QUERY`. */
function isPlain(query: usize, weights: usize): bool {
  const weight = v128.load32_splat(weights);
  const rounding = f32x4.mul(weight, f32x4.splat(1e-6));
  let holds = i32x4.splat(-1);
  for (let feature = 0; feature < length; feature += 4) {
    const values = v128.load(query + 4 * feature);
    const bytes = v128.and(i32x4.trunc_sat_f32x4_s(values), i32x4.splat(255));
    const isEven = f32x4.le(f32x4.abs(f32x4.sub(v128.load(weights + 4 * feature), weight)), rounding);
    holds = v128.and(holds, v128.and(isEven, f32x4.eq(values, f32x4.convert_i32x4_s(bytes))));
    v128.store64_lane(WHOLE_QUERY + 2 * feature, i16x8.narrow_i32x4_s(bytes, bytes), 0);
  }
  return i32x4.all_true(holds);
}

/** In whole numbers, which is several times faster. */
function plainSquares(row: usize): f32 {
  let sums = i32x4.splat(0);
  for (let query = WHOLE_QUERY, end = row + length; row < end; row += 8, query += 16) {
    const difference = i16x8.sub(v128.load8x8_u(row), v128.load(query));
    sums = i32x4.add(sums, i32x4.dot_i16x8_s(difference, difference));
  }
  return f32(sumOfWholeLanes(sums));
}

/** Exact distances to the listed slots. A negative slot gives NaN. */
export function measure(slots: usize, count: i32, query: usize, weights: usize, power: i32, distances: usize): void {
  const plain = power === 2 && !wide && isPlain(query, weights);
  for (let index = 0; index < count; index++) {
    if ((index & 15) === 0) touch(slots + 4 * index, min(16, count - index));
    const slot = load<i32>(slots + 4 * index);
    const row = rowAt(max(0, slot));
    let distance: f32 = 0;
    // The usual cases each get a loop without branches.
    if (plain) distance = load<f32>(weights) * plainSquares(row);
    else if (!wide && power === 1) distance = inline.always(weightedSum(row, query, weights, 1, false));
    else if (!wide && power === 2) distance = inline.always(weightedSum(row, query, weights, 2, false));
    else distance = weightedSum(row, query, weights, power, wide);
    store<f32>(distances + 4 * index, slot < 0 ? f32.NaN : distance);
  }
}

/** Adds a row, times a factor, to a sum of floats. */
export function addRow(slot: i32, factor: f32, sum: usize): void {
  const row = rowAt(slot);
  const factors = f32x4.splat(factor);
  for (let feature = 0; feature < length; feature += 8, sum += 32) {
    const values = eightValues(row, feature, wide);
    v128.store(sum, f32x4.add(v128.load(sum), f32x4.mul(lowFloats(values), factors)));
    v128.store(sum, f32x4.add(v128.load(sum, 16), f32x4.mul(highFloats(values), factors)), 16);
  }
}

/** Moves the slots that lie within `limit`, and their distances, to the front. Returns how many there are. */
export function keepWithin(slots: usize, distances: usize, count: i32, limit: f32): i32 {
  let kept = 0;
  for (let index = 0; index < count; index++) {
    const distance = load<f32>(distances + 4 * index);
    store<f32>(distances + 4 * kept, distance);
    store<i32>(slots + 4 * kept, load<i32>(slots + 4 * index));
    kept += i32(distance <= limit);
  }
  return kept;
}
