// Lower bounds of the Δ-distance from four bits a value, sixteen photos at once. See lowerBoundFilter.ts.
import { lookUpNibbles, nibbleMask } from '../../../../compute/simd/bytes.as';

/** The entries of eight values, for each photo of a block. */
function lookUpGroup(codes: usize, tables: usize, nibble: v128): v128 {
  const first = inline.always(lookUpNibbles(codes, tables, nibble));
  const second = inline.always(lookUpNibbles(codes + 16, tables + 32, nibble));
  const third = inline.always(lookUpNibbles(codes + 32, tables + 64, nibble));
  const fourth = inline.always(lookUpNibbles(codes + 48, tables + 96, nibble));
  return i8x16.add_sat_u(i8x16.add_sat_u(first, second), i8x16.add_sat_u(third, fourth));
}

/**
 * Sums the tables' entries for each photo of each block. A sum that saturates is still a lower bound.
 * The two halves of the blocks go side by side: they share each table, and memory serves two long streams faster.
 */
export function sweep(blocks: usize, blockBytes: usize, count: i32, tables: usize, sums: usize): void {
  const nibble = nibbleMask();
  const half = usize(count + 1) >> 1;
  const apart = half * blockBytes;
  for (let codes = blocks; codes < blocks + apart; sums += 32) {
    let first = i16x8.splat(0);
    let second = first;
    let third = first;
    let fourth = first;
    const end = codes + blockBytes;
    for (let table = tables; codes < end; codes += 64, table += 128) {
      const own = inline.always(lookUpGroup(codes, table, nibble));
      const next = inline.always(lookUpGroup(codes + apart, table, nibble));
      first = i16x8.add_sat_u(first, i16x8.extend_low_i8x16_u(own));
      second = i16x8.add_sat_u(second, i16x8.extend_high_i8x16_u(own));
      third = i16x8.add_sat_u(third, i16x8.extend_low_i8x16_u(next));
      fourth = i16x8.add_sat_u(fourth, i16x8.extend_high_i8x16_u(next));
    }
    v128.store(sums, first);
    v128.store(sums, second, 16);
    v128.store(sums + 32 * half, third);
    v128.store(sums + 32 * half, fourth, 16);
  }
}

function addRoots(sums: v128, squares: v128, factor: v128): v128 {
  return f32x4.add(sums, f32x4.mul(f32x4.sqrt(f32x4.convert_i32x4_s(squares)), factor));
}

function narrowed(first: v128, second: v128): v128 {
  return i16x8.narrow_i32x4_u(i32x4.trunc_sat_f32x4_s(first), i32x4.trunc_sat_f32x4_s(second));
}

/** As `sweep`, for entries that are squares. Each node group adds the root of its entries' sum, times its own factor. */
export function sweepSquares(
  blocks: usize,
  blockBytes: usize,
  count: i32,
  tables: usize,
  sums: usize,
  groups: i32,
  summaryBytes: usize,
  factors: usize,
): void {
  const nibble = nibbleMask();
  for (let block = blocks; count > 0; count--, sums += 32, block += blockBytes) {
    let first = f32x4.splat(0);
    let second = first;
    let third = first;
    let fourth = first;
    let codes = block;
    let table = tables;
    for (let group = 0; group < groups; group++) {
      let low = i16x8.splat(0);
      let high = low;
      for (const end = codes + summaryBytes; codes < end; codes += 16, table += 32) {
        const sum = inline.always(lookUpNibbles(codes, table, nibble));
        low = i16x8.add(low, i16x8.extend_low_i8x16_u(sum));
        high = i16x8.add(high, i16x8.extend_high_i8x16_u(sum));
      }
      const factor = v128.load32_splat(factors + group * 4);
      first = inline.always(addRoots(first, i32x4.extend_low_i16x8_u(low), factor));
      second = inline.always(addRoots(second, i32x4.extend_high_i16x8_u(low), factor));
      third = inline.always(addRoots(third, i32x4.extend_low_i16x8_u(high), factor));
      fourth = inline.always(addRoots(fourth, i32x4.extend_high_i16x8_u(high), factor));
    }
    v128.store(sums, narrowed(first, second));
    v128.store(sums, narrowed(third, fourth), 16);
  }
}

/** Lists the slots below `end` whose sum lies from `low` to `high`. Returns how many. */
export function between(sums: usize, end: i32, low: i32, high: i32, slots: usize): i32 {
  const minDistance = i16x8.splat(i16(low));
  const most = i16x8.splat(i16(high));
  let count = 0;
  for (let start = 0; start < end; start += 8) {
    const values = v128.load(sums + start * 2);
    const inside = v128.and(i16x8.ge_u(values, minDistance), i16x8.le_u(values, most));
    for (let lanes = i16x8.bitmask(inside); lanes; lanes &= lanes - 1) {
      const slot = start + ctz(lanes);
      store<i32>(slots + count * 4, slot);
      count += i32(slot < end);
    }
  }
  return count;
}
