import { sumOfLanes } from './bytes.as';

/**
 * The `rank`th lowest of some distances, or the highest if there are fewer. Such floats order as their bits do.
 * It overwrites the 16 bytes after them.
 */
export function lowestDistance(distances: usize, count: i32, rank: i32): f32 {
  const end = distances + 4 * count;
  const wanted = min(rank, count);
  v128.store(end, i32x4.splat(i32.MAX_VALUE));
  let bits = 0;
  for (let bit = 1 << 30; bit && count; bit >>= 1) {
    const bar = i32x4.splat(bits | bit);
    let lanes = i32x4.splat(0);
    for (let at = distances; at < end; at += 16) lanes = i32x4.sub(lanes, i32x4.lt_s(v128.load(at), bar));
    const under = sumOfLanes(lanes);
    if (under === wanted) return highestUnder(distances, end, bar);
    bits |= under < wanted ? bit : 0;
  }
  return reinterpret<f32>(bits);
}

function highestUnder(distances: usize, end: usize, bar: v128): f32 {
  let highest = i32x4.splat(0);
  for (let at = distances; at < end; at += 16) {
    highest = i32x4.max_s(highest, v128.and(v128.load(at), i32x4.lt_s(v128.load(at), bar)));
  }
  highest = i32x4.max_s(highest, i32x4.shuffle(highest, highest, 2, 3, 0, 1));
  return reinterpret<f32>(max(i32x4.extract_lane(highest, 0), i32x4.extract_lane(highest, 1)));
}
