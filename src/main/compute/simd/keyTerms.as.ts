// The keys of `fingerprint/key.ts`: four maps of sixteen signed bytes.

export const KEY_LENGTH = 64;

/** Sixteen terms, each from the place in its own map that `sources` names. */
export function picked(map: v128, sources: usize): v128 {
  return i8x16.swizzle(map, v128.and(v128.load(sources), i8x16.splat(15)));
}

/** `tables` holds, for each orientation, where each term comes from and then its sign. */
export function turn(key: usize, tables: usize, orientation: i32, target: usize): void {
  const table = tables + orientation * 2 * KEY_LENGTH;
  for (let term = 0; term < KEY_LENGTH; term += 16) {
    const values = picked(v128.load(key + term), table + term);
    const isReversed = i8x16.lt_s(v128.load(table + term, KEY_LENGTH), i8x16.splat(0));
    v128.store(target + term, v128.bitselect(i8x16.neg(values), values, isReversed));
  }
}

/** Four terms from `at` on, each times its float in `factors`. */
export function scaledTerms(key: usize, factors: usize, at: i32): v128 {
  const terms = f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(v128.load8x8_s(key + at)));
  return f32x4.mul(terms, v128.load(factors + (at << 2)));
}

/** The sum of the squares of all `scaledTerms`. */
export function scaledEnergy(key: usize, factors: usize): f32 {
  let sum = f32x4.splat(0);
  for (let at = 0; at < KEY_LENGTH; at += 4) {
    const terms = scaledTerms(key, factors, at);
    sum = f32x4.add(sum, f32x4.mul(terms, terms));
  }
  sum = f32x4.add(sum, f32x4.shuffle(sum, sum, 2, 3, 0, 1));
  return f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1);
}
