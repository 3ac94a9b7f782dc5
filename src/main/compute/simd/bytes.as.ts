/** The absolute difference in each lane of unsigned bytes. */
export function gapsBetween(a: v128, b: v128): v128 {
  return v128.or(i8x16.sub_sat_u(a, b), i8x16.sub_sat_u(b, a));
}

export function sumOfLanes(sums: v128): i32 {
  const pairs = i32x4.add(sums, i32x4.shuffle(sums, sums, 2, 3, 0, 1));
  return i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
}

const NIBBLE = memory.data<u8>([15]);

/** Fifteen in each lane. V8 keeps what is read from memory in a register, but builds a constant anew at every use. */
export function nibbleMask(): v128 {
  return v128.load8_splat(NIBBLE);
}

/** In each lane, the low nibble's entry in one table of 16 bytes plus the high nibble's in the next. */
export function lookUpNibbles(codes: usize, tables: usize, nibble: v128): v128 {
  const bytes = v128.load(codes);
  return i8x16.add_sat_u(
    i8x16.relaxed_swizzle(v128.load(tables), v128.and(bytes, nibble)),
    i8x16.relaxed_swizzle(v128.load(tables, 16), v128.and(i16x8.shr_u(bytes, 4), nibble)),
  );
}
