// The rows of a vector store, and their sketch: see search/vectors/sketch.ts.
// Memory holds chunks of 4,096 photos. Each has its sketch, in blocks of 32 photos, and then its rows.
// A block has 16 bytes for each feature: the cells of 16 photos in the low halves, and of 16 more in the high halves.
import { eightValues, highFloats, lowFloats, sumOfLanes } from './common/rows.as';

/** Above any estimate of a row of up to 1,024 features. */
const OUT_OF_SCOPE: u16 = 0x7fff;

let firstChunk: usize = 0;
/** Features in a row, padded to a multiple of 8. */
let length = 0;
let wide = false;
/** Exported only so that the reads in `touch` are not optimised away. */
export let touched = 0;

export function configure(chunks: usize, paddedLength: i32, bytesPerValue: i32): void {
  firstChunk = chunks;
  length = paddedLength;
  wide = bytesPerValue === 2;
}

function rowBytes(): i32 {
  return wide ? 2 * length : length;
}

function blockAt(block: i32): usize {
  return firstChunk + (block >> 7) * (2048 * length + 4096 * rowBytes()) + (block & 127) * 16 * length;
}

export function rowAt(slot: i32): usize {
  return blockAt((slot >> 12) << 7) + 2048 * length + (slot & 4095) * rowBytes();
}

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

function cellsOf(values: v128, origins: usize, steps: usize): v128 {
  const cells = f32x4.div(f32x4.sub(values, v128.load(origins)), v128.load(steps));
  const clamped = f32x4.pmin(f32x4.pmax(f32x4.floor(cells), f32x4.splat(0)), f32x4.splat(15));
  // Adding 2^23 leaves a small whole number in a float's lowest bits.
  return v128.and(f32x4.add(clamped, f32x4.splat(8388608)), i32x4.splat(15));
}

function sketchFour(block: i32, feature: i32, origins: usize, steps: usize): void {
  const target = blockAt(block) + 16 * feature;
  const rows = rowAt(block << 5);
  for (let quarter = 0; quarter < 16; quarter += 4) {
    let packed = i32x4.splat(0);
    for (let photo = quarter + 3; photo >= quarter; photo--) {
      const low = cellsOf(lowFloats(eightValues(rows + photo * rowBytes(), feature, wide)), origins, steps);
      const high = cellsOf(lowFloats(eightValues(rows + (photo + 16) * rowBytes(), feature, wide)), origins, steps);
      packed = v128.or(i32x4.shl(packed, 8), v128.or(low, i32x4.shl(high, 4)));
    }
    v128.store32_lane(target + quarter, packed, 0);
    v128.store32_lane(target + quarter + 16, packed, 1);
    v128.store32_lane(target + quarter + 32, packed, 2);
    v128.store32_lane(target + quarter + 48, packed, 3);
  }
}

/** Sketches the listed features of a block, each with the three after it. */
export function sketch(block: i32, features: usize, count: i32, origins: usize, steps: usize): void {
  for (let index = 0; index < count; index++) {
    const feature = load<i32>(features + 4 * index);
    sketchFour(block, feature, origins + 4 * feature, steps + 4 * feature);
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

/** Four of a feature's 16 terms: from the query, at `position` in cells, to the middle of each cell. */
function cellTerms(first: f32, position: f32, weight: f32, power: i32): v128 {
  const cells = f32x4.add(f32x4(0, 1, 2, 3), f32x4.splat(first));
  const gap = f32x4.abs(f32x4.sub(cells, f32x4.splat(position - 0.5)));
  // The query's own cell costs nothing, and the outer ones reach without end. Too low an estimate is always safe.
  const elsewhere = f32x4.ne(cells, f32x4.splat(min<f32>(15, max<f32>(0, floor(position)))));
  return v128.and(f32x4.mul(power === 1 ? gap : f32x4.mul(gap, gap), f32x4.splat(weight)), elsewhere);
}

/**
 * Writes an entry of 32 bytes for each listed feature: its 16 terms as bytes, and where it lies in a block.
 * `positions` and `weights` are in cells. Returns the distance that one unit of a term stands for.
 */
export function fillTables(
  features: usize,
  count: i32,
  positions: usize,
  weights: usize,
  power: i32,
  meanTerm: f32,
  tables: usize,
): f32 {
  let total = f32x4.splat(0);
  for (let index = 0; index < count; index++) {
    for (let cell = 0; cell < 16; cell += 4) {
      total = f32x4.add(
        total,
        cellTerms(f32(cell), load<f32>(positions + 4 * index), load<f32>(weights + 4 * index), power),
      );
    }
  }
  const unit = max<f32>(1e-30, sumOfLanes(total) / (16 * meanTerm * f32(max(1, count))));
  for (let index = 0; index < count; index++) {
    for (let cell = 0; cell < 16; cell += 4) {
      const units = cellTerms(
        f32(cell),
        load<f32>(positions + 4 * index),
        load<f32>(weights + 4 * index) / unit,
        power,
      );
      const rounded = f32x4.add(f32x4.pmin(units, f32x4.splat(255)), f32x4.splat(8388608));
      v128.store32_lane(tables + 32 * index + cell, i8x16.swizzle(rounded, i32x4(0x0c080400, 0, 0, 0)), 0);
    }
    store<i32>(tables + 32 * index, 16 * load<i32>(features + 4 * index), 16);
  }
  // The scan takes features in pairs.
  v128.store(tables + 32 * count, i8x16.splat(0));
  store<i32>(tables + 32 * count, count > 0 ? load<i32>(tables + 32 * count - 16) : 0, 16);
  return unit;
}

function lookUp(table: usize, cells: v128, nibble: v128): v128 {
  return i8x16.relaxed_swizzle(v128.load(table), v128.and(cells, nibble));
}

/** A bit for each of a block's estimates that is at most `limit`. */
function within(at: usize, limit: i32): i32 {
  const bar = i16x8.splat(i16(limit));
  const low = i8x16.narrow_i16x8_s(i16x8.le_s(v128.load(at), bar), i16x8.le_s(v128.load(at, 16), bar));
  const high = i8x16.narrow_i16x8_s(i16x8.le_s(v128.load(at, 32), bar), i16x8.le_s(v128.load(at, 48), bar));
  return i8x16.bitmask(low) | (i8x16.bitmask(high) << 16);
}

/**
 * Writes a 16-bit estimate for every slot. `masks` has a bit for each photo in scope. Leaving a block early, once it
 * is hopeless, defeats the processor's prefetching and is slower.
 */
export function estimate(blocks: i32, masks: usize, tables: usize, count: i32, estimates: usize): void {
  const nibble = i8x16.splat(15);
  for (let index = 0; index < blocks; index++, estimates += 64) {
    const mask = load<i32>(masks + 4 * index);
    const block = blockAt(index);
    let first = i16x8.splat(mask === 0 ? OUT_OF_SCOPE : 0);
    let second = first;
    let third = first;
    let fourth = first;
    for (let table = tables, end = mask === 0 ? tables : tables + 32 * count; table < end; ) {
      let low = i8x16.splat(0);
      let high = low;
      // Eight terms are added as bytes. A sum that saturates belongs to a distant photo.
      for (const groupEnd = min(end, table + 256); table < groupEnd; table += 64) {
        const cells = v128.load(block + load<u32>(table, 16));
        const next = v128.load(block + load<u32>(table, 48));
        low = i8x16.add_sat_u(low, i8x16.add_sat_u(lookUp(table, cells, nibble), lookUp(table + 32, next, nibble)));
        high = i8x16.add_sat_u(high, lookUp(table, i16x8.shr_u(cells, 4), nibble));
        high = i8x16.add_sat_u(high, lookUp(table + 32, i16x8.shr_u(next, 4), nibble));
      }
      first = i16x8.add(first, i16x8.extend_low_i8x16_u(low));
      second = i16x8.add(second, i16x8.extend_high_i8x16_u(low));
      third = i16x8.add(third, i16x8.extend_low_i8x16_u(high));
      fourth = i16x8.add(fourth, i16x8.extend_high_i8x16_u(high));
    }
    v128.store(estimates, first);
    v128.store(estimates, second, 16);
    v128.store(estimates, third, 32);
    v128.store(estimates, fourth, 48);
    for (let out = mask === 0 ? 0 : ~mask; out; out &= out - 1) store<u16>(estimates + 2 * ctz(out), OUT_OF_SCOPE);
  }
}

/** The `rank`th lowest estimate, or `highest` if there are fewer. `counts` has room for a number at each estimate. */
export function lowestEstimate(estimates: usize, blocks: i32, rank: i32, highest: i32, counts: usize): i32 {
  memory.fill(counts, 0, 4 * (highest + 1));
  let limit = highest;
  let below = 0;
  for (const end = estimates + 64 * blocks; estimates < end; estimates += 64) {
    for (let hits = within(estimates, limit - 1); hits; hits &= hits - 1, below++) {
      const tally = counts + 4 * usize(load<u16>(estimates + 2 * ctz(hits)));
      store<i32>(tally, load<i32>(tally) + 1);
    }
    while (below >= rank) below -= load<i32>(counts + 4 * --limit);
  }
  return limit;
}

/** Lists the slots whose estimates are above `above` and at most `limit`, and returns how many there are. */
export function collect(estimates: usize, blocks: i32, above: i32, limit: i32, slots: usize): i32 {
  let found = 0;
  for (let block = 0; block < blocks; block++, estimates += 64) {
    for (let hits = within(estimates, limit); hits; hits &= hits - 1) {
      store<i32>(slots + 4 * found, 32 * block + ctz(hits));
      found += i32(i32(load<u16>(estimates + 2 * ctz(hits))) > above);
    }
  }
  return found;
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
