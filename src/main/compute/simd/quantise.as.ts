// Makes the 4-bit codes of a vector store, and the lookup tables of a scan: see vectors/quantisedCodes.ts.
// A block has 16 bytes for each feature: the cells of 16 photos in the low halves, and of 16 more in the high halves.
import { codesAt, rowAt, rowBytes, wide } from './chunks.as';
import { eightValues, lowFloats, sumOfLanes } from './rows.as';

function cellsOf(values: v128, origins: usize, steps: usize): v128 {
  const cells = f32x4.div(f32x4.sub(values, v128.load(origins)), v128.load(steps));
  const clamped = f32x4.pmin(f32x4.pmax(f32x4.floor(cells), f32x4.splat(0)), f32x4.splat(15));
  // Adding 2^23 leaves a small whole number in a float's lowest bits.
  return v128.and(f32x4.add(clamped, f32x4.splat(8388608)), i32x4.splat(15));
}

function quantiseFour(block: i32, feature: i32, origins: usize, steps: usize): void {
  const target = codesAt(block << 5) + 16 * feature;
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

/** Quantises the listed features of a block, each with the three after it. */
export function quantise(block: i32, features: usize, count: i32, origins: usize, steps: usize): void {
  for (let index = 0; index < count; index++) {
    const feature = load<i32>(features + 4 * index);
    quantiseFour(block, feature, origins + 4 * feature, steps + 4 * feature);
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
