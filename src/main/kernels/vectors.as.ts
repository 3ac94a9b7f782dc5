// The kernel of a vector store. Its rows are here; its sketch is in the files that it passes on.
import { length, rowAt, rowBytes, wide } from './common/chunks.as';
import { eightValues, highFloats, lowFloats, sumOfLanes } from './common/rows.as';

export { configure, rowAt } from './common/chunks.as';
export { collect, estimate, lowestEstimate } from './common/scan.as';
export { fillTables, sketch } from './common/sketch.as';

/** Exported only so that the reads in `touch` are not optimised away. */
export let touched = 0;

function addPair(sums: usize, values: v128, sign: v128): void {
  const pair = f64x2.convert_low_i32x4_s(values);
  const signed = f64x2.mul(pair, sign);
  v128.store(sums, f64x2.add(v128.load(sums), signed));
  v128.store(sums + 8 * length, f64x2.add(v128.load(sums + 8 * length), f64x2.mul(signed, pair)));
}

/** Adds a row to the sums of values and of squares, or takes it out. They are whole numbers, so order cannot matter. */
export function account(slot: i32, sign: f64, sums: usize): void {
  const row = rowAt(slot);
  for (let feature = 0; feature < length; feature += 2) {
    const pair = wide ? v128.load16x4_u(row + 2 * feature) : i32x4.extend_low_i16x8_u(v128.load8x8_u(row + feature));
    addPair(sums + 8 * feature, pair, f64x2.splat(sign));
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
    for (let at = row, end = row + rowBytes() + 63; at < end; at += 64) seen |= load<u8>(at);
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
