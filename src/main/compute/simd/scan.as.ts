// Scans the quantised codes, and picks the photos whose estimates are lowest.
import { nibbleMask } from './bytes.as';
import { codesAt } from './chunks.as';

/** Above any estimate of a row of up to 1,024 features. */
const OUT_OF_SCOPE: u16 = 0x7fff;

function lookUp(table: usize, cells: v128, nibble: v128): v128 {
  return i8x16.relaxed_swizzle(v128.load(table), v128.and(cells, nibble));
}

/** A bit for each of 32 estimates that is at most `limit`. */
function within(at: usize, limit: i32): i32 {
  const bar = i16x8.splat(i16(limit));
  const low = i8x16.narrow_i16x8_s(i16x8.le_s(v128.load(at), bar), i16x8.le_s(v128.load(at, 16), bar));
  const high = i8x16.narrow_i16x8_s(i16x8.le_s(v128.load(at, 32), bar), i16x8.le_s(v128.load(at, 48), bar));
  return i8x16.bitmask(low) | (i8x16.bitmask(high) << 16);
}

/** Puts the photos whose bits are set out of scope, and returns the lowest estimates that are left in their block. */
function shutOut(at: usize, photos: i32): v128 {
  for (let out = photos; out; out &= out - 1) store<u16>(at + 2 * ctz(out), OUT_OF_SCOPE);
  return i16x8.min_s(i16x8.min_s(v128.load(at), v128.load(at, 16)), i16x8.min_s(v128.load(at, 32), v128.load(at, 48)));
}

/**
 * Writes a 16-bit estimate for every slot, and after them the lowest of each block. `masks` has a bit for each
 * photo in scope. Leaving a block early, once it is hopeless, defeats the processor's prefetching and is slower.
 */
export function estimate(blocks: i32, masks: usize, tables: usize, count: i32, estimates: usize): void {
  const minima = estimates + 64 * blocks;
  const nibble = nibbleMask();
  for (let index = 0; index < blocks; index++, estimates += 64) {
    const mask = load<i32>(masks + 4 * index);
    const block = codesAt(index << 5);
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
    let lowest = i16x8.min_s(i16x8.min_s(first, second), i16x8.min_s(third, fourth));
    if (mask !== 0 && mask !== -1) lowest = shutOut(estimates, ~mask);
    lowest = i16x8.min_s(lowest, i32x4.shuffle(lowest, lowest, 2, 3, 0, 1));
    lowest = i16x8.min_s(lowest, i32x4.shuffle(lowest, lowest, 1, 0, 3, 2));
    v128.store16_lane(minima + 2 * index, i16x8.min_s(lowest, i32x4.shr_u(lowest, 16)), 0);
  }
  for (let extra = 0; extra < 64; extra += 16) v128.store(minima + 2 * blocks + extra, i16x8.splat(OUT_OF_SCOPE));
}

/** An estimate that at least `rank` photos are within, since as many blocks are. With fewer blocks, `highest`. */
function boundOfRank(minima: usize, blocks: i32, rank: i32, highest: i32): i32 {
  let bound = 0;
  for (let bit = 1 << (31 - clz(highest)); bit; bit >>= 1) {
    let under = 0;
    for (let block = 0; block < blocks && under < rank; block += 32)
      under += popcnt(within(minima + 2 * block, (bound | bit) - 1));
    if (under < rank) bound |= bit;
  }
  return min(bound, highest);
}

/** The `rank`th lowest estimate, or `highest` if there are fewer. `counts` has room for a number at each estimate. */
export function lowestEstimate(estimates: usize, blocks: i32, rank: i32, highest: i32, counts: usize): i32 {
  const minima = estimates + 64 * blocks;
  let limit = boundOfRank(minima, blocks, rank, highest);
  let below = 0;
  memory.fill(counts, 0, 4 * (limit + 1));
  for (let first = 0; first < blocks; first += 32) {
    for (let near = within(minima + 2 * first, limit - 1); near; near &= near - 1) {
      const at = estimates + 64 * (first + ctz(near));
      for (let hits = within(at, limit - 1); hits; hits &= hits - 1, below++) {
        const tally = counts + 4 * usize(load<u16>(at + 2 * ctz(hits)));
        store<i32>(tally, load<i32>(tally) + 1);
      }
      while (below >= rank) below -= load<i32>(counts + 4 * --limit);
    }
  }
  return limit;
}

/** Lists the slots whose estimates are above `above` and at most `limit`, and returns how many there are. */
export function collect(estimates: usize, blocks: i32, above: i32, limit: i32, slots: usize): i32 {
  let found = 0;
  for (let first = 0; first < blocks; first += 32) {
    for (let near = within(estimates + 64 * blocks + 2 * first, limit); near; near &= near - 1) {
      const block = first + ctz(near);
      const at = estimates + 64 * block;
      for (let hits = within(at, limit) & ~within(at, above); hits; hits &= hits - 1) {
        store<i32>(slots + 4 * found++, 32 * block + ctz(hits));
      }
    }
  }
  return found;
}
