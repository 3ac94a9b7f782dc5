// Makes and scans the sign codes of a vector store: see vectors/signCodes.ts. A block of 512 photos has one cache line
// for each feature, with a bit for each photo. Counts are bit-sliced: a tally is eight vectors, the first of which holds
// the lowest bit of 128 photos' counts.
import { codesAt, length, rowAt } from './chunks.as';

const LINE: usize = 64;
const TALLY: usize = 128;
/** An entry is where a feature lies in a block, and then all ones if the query is above its threshold. */
const ENTRY: usize = 8;

/** Writes the signs of the listed features of a block, each with the seven after it. */
export function encodeSigns(block: i32, features: usize, count: i32, thresholds: usize): void {
  for (let eighth = 0; eighth < 64; eighth++) {
    const rows = rowAt((block << 9) + 8 * eighth);
    for (let index = 0; index < count; index++) {
      const feature = load<i32>(features + 4 * index);
      const bars = v128.load64_zero(thresholds + feature);
      let bits = i8x16.splat(0);
      for (let photo = 7; photo >= 0; photo--) {
        bits = i8x16.sub(i8x16.add(bits, bits), i8x16.gt_u(v128.load64_zero(rows + photo * length + feature), bars));
      }
      let bytes = i64x2.extract_lane(bits, 0);
      const first = codesAt(block << 9) + LINE * feature + eighth;
      for (let at = first; at < first + 8 * LINE; at += LINE, bytes >>= 8) store<u8>(at, u8(bytes));
    }
  }
}

function differing(codes: usize, entries: usize, index: usize): v128 {
  const entry = entries + index * ENTRY;
  return v128.xor(v128.load(codes + load<u32>(entry)), v128.load32_splat(entry, 4));
}

/** With `sum` after them, what is carried when two bits were added to it. `odd` is set where just one of them was. */
function carryOf(sum: v128, one: v128, odd: v128): v128 {
  return v128.or(v128.andnot(one, odd), v128.andnot(odd, sum));
}

/** Counts the listed features in which each of 128 photos differs from the query, by carry-save adders. */
function tally(codes: usize, entries: usize, heavyEnd: usize, end: usize, counts: usize): void {
  let ones = i8x16.splat(0);
  let twos = ones;
  let fours = ones;
  let eights = ones;
  let by16 = ones;
  let by32 = ones;
  let by64 = ones;
  let by128 = ones;
  for (; entries < end; entries += 8 * ENTRY) {
    // What has been counted so far counts twice.
    if (entries === heavyEnd) {
      by128 = by64;
      by64 = by32;
      by32 = by16;
      by16 = eights;
      eights = fours;
      fours = twos;
      twos = ones;
      ones = i8x16.splat(0);
    }
    let four = ones;
    let eight = ones;
    for (let half: usize = 0; half < 8; half += 4) {
      let one = differing(codes, entries, half);
      let odd = v128.xor(one, differing(codes, entries, half + 1));
      ones = v128.xor(ones, odd);
      const two = carryOf(ones, one, odd);
      one = differing(codes, entries, half + 2);
      odd = v128.xor(one, differing(codes, entries, half + 3));
      ones = v128.xor(ones, odd);
      odd = v128.xor(two, carryOf(ones, one, odd));
      twos = v128.xor(twos, odd);
      eight = four;
      four = carryOf(twos, two, odd);
    }
    const odd = v128.xor(four, eight);
    fours = v128.xor(fours, odd);
    let carry = carryOf(fours, four, odd);
    eights = v128.xor(eights, carry);
    carry = v128.andnot(carry, eights);
    by16 = v128.xor(by16, carry);
    carry = v128.andnot(carry, by16);
    by32 = v128.xor(by32, carry);
    carry = v128.andnot(carry, by32);
    by64 = v128.xor(by64, carry);
    by128 = v128.or(by128, v128.andnot(carry, by64));
  }
  v128.store(counts, ones);
  v128.store(counts, twos, 16);
  v128.store(counts, fours, 32);
  v128.store(counts, eights, 48);
  v128.store(counts, by16, 64);
  v128.store(counts, by32, 80);
  v128.store(counts, by64, 96);
  v128.store(counts, by128, 112);
}

/**
 * Writes a tally for each of `groups` of 128 photos that has a bit set in `masks`. The first `heavy` of the `count`
 * entries count twice. Both are multiples of 8.
 */
export function countDiffering(
  groups: i32,
  masks: usize,
  entries: usize,
  heavy: i32,
  count: i32,
  tallies: usize,
): void {
  for (let group = 0; group < groups; group++) {
    if (!v128.any_true(v128.load(masks + 16 * group))) continue;
    const codes = codesAt((group >> 2) << 9) + 16 * (group & 3);
    tally(codes, entries, entries + heavy * ENTRY, entries + count * ENTRY, tallies + group * TALLY);
  }
}

/** The `rank`th lowest count of the photos in `open`, which it overwrites. With fewer, the highest that a count can be. */
export function lowestCount(tallies: usize, groups: i32, open: usize, rank: i32): i32 {
  let count = 0;
  let dropped = i8x16.splat(0);
  for (let bit = 7; bit >= 0; bit--) {
    let clear: i64 = 0;
    for (let group = 0; group < groups; group++) {
      const plane = tallies + group * TALLY + 16 * bit;
      let photos = v128.load(open + 16 * group);
      if (bit < 7) photos = v128.and(photos, v128.xor(v128.load(plane, 16), dropped));
      v128.store(open + 16 * group, photos);
      const low = v128.andnot(photos, v128.load(plane));
      clear += popcnt(i64x2.extract_lane(low, 0)) + popcnt(i64x2.extract_lane(low, 1));
    }
    const isSet = i32(clear) < rank;
    if (isSet) rank -= i32(clear);
    count |= i32(isSet) << bit;
    dropped = i8x16.splat(isSet ? 0 : -1);
  }
  return count;
}

function listBits(bits: i64, firstSlot: i32, slots: usize): usize {
  for (; bits; bits &= bits - 1, slots += 4) store<i32>(slots, firstSlot + i32(ctz(bits)));
  return slots;
}

/** Lists the photos in `open` whose counts are at most `limit`, and takes them out of it. Returns how many. */
export function takeWithin(tallies: usize, groups: i32, open: usize, limit: i32, slots: usize): i32 {
  let end = slots;
  const none = i8x16.splat(0);
  for (let group = 0; group < groups; group++) {
    let above = none;
    for (let plane = tallies + group * TALLY, bits = limit | 256; bits > 1; plane += 16, bits >>= 1) {
      above = bits & 1 ? v128.and(above, v128.load(plane)) : v128.or(above, v128.load(plane));
    }
    const photos = v128.load(open + 16 * group);
    const taken = v128.andnot(photos, above);
    if (!v128.any_true(taken)) continue;
    v128.store(open + 16 * group, v128.and(photos, above));
    end = listBits(i64x2.extract_lane(taken, 0), 128 * group, end);
    end = listBits(i64x2.extract_lane(taken, 1), 128 * group + 64, end);
  }
  return i32((end - slots) >> 2);
}

export function countOf(tallies: usize, slot: i32): i32 {
  const first = tallies + (slot >> 7) * TALLY + ((slot & 127) >> 3);
  let count = 0;
  for (let bit = 0; bit < 8; bit++) count |= ((i32(load<u8>(first + 16 * bit)) >> (slot & 7)) & 1) << bit;
  return count;
}
