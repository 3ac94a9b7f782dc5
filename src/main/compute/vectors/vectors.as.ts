// The kernel of a vector store. Its rows are here; its quantised scan is in the files that it re-exports.
import { length, rowAt, rowBytes, wide } from '../simd/chunks.as';
import { eightValues, highFloats, lowFloats, sumOfLanes } from '../simd/rows.as';

export { configure } from '../simd/chunks.as';
export { fillTables, quantise } from '../simd/quantise.as';
export { collect, estimate, lowestEstimate } from '../simd/scan.as';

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

/** Exact distances to the listed slots. A negative slot gives NaN. */
export function measure(slots: usize, count: i32, query: usize, weights: usize, power: i32, distances: usize): void {
  const features = length;
  const isWide = wide;
  for (let index = 0; index < count; index++) {
    if ((index & 15) === 0) touch(slots + 4 * index, min(16, count - index));
    const slot = load<i32>(slots + 4 * index);
    const row = rowAt(max(0, slot));
    let low = f32x4.splat(0);
    let high = f32x4.splat(0);
    for (let feature = 0; feature < features; feature += 8) {
      const values = eightValues(row, feature, isWide);
      low = f32x4.add(low, terms(lowFloats(values), query + 4 * feature, weights + 4 * feature, power));
      high = f32x4.add(high, terms(highFloats(values), query + 4 * feature + 16, weights + 4 * feature + 16, power));
    }
    store<f32>(distances + 4 * index, slot < 0 ? f32.NaN : sumOfLanes(f32x4.add(low, high)));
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

/** The `rank`th lowest of some distances, or the highest if there are fewer. Such floats order as their bits do. */
export function lowestDistance(distances: usize, count: i32, rank: i32): f32 {
  v128.store(distances + 4 * count, i32x4.splat(i32.MAX_VALUE));
  let bits = 0;
  for (let bit = 1 << 30; bit && count; bit >>= 1) {
    const bar = i32x4.splat(bits | bit);
    let under = i32x4.splat(0);
    for (let at = distances; at < distances + 4 * count; at += 16)
      under = i32x4.sub(under, i32x4.lt_s(v128.load(at), bar));
    if (sumOfLanes(f32x4.convert_i32x4_s(under)) < f32(min(rank, count))) bits |= bit;
  }
  return reinterpret<f32>(bits);
}
