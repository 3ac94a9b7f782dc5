// The Sobel filter on eight pixels of a plane of bytes at once.

function difference(after: usize, before: usize): v128 {
  return i16x8.sub(v128.load8x8_u(after), v128.load8x8_u(before));
}

/** The change along `step`, smoothed along `side`. Steps are 1 for across and the plane's width for down. */
export function sobel(at: usize, step: i32, side: i32): v128 {
  const sides = i16x8.add(
    difference(at + step - side, at - step - side),
    difference(at + step + side, at - step + side),
  );
  return i16x8.add(sides, i16x8.shl(difference(at + step, at - step), 1));
}

/** The same in every direction to within 6%, and 4 times the height of a step. */
export function steepness(across: v128, down: v128): v128 {
  const x = i16x8.abs(across);
  const y = i16x8.abs(down);
  return i16x8.add(i16x8.max_s(x, y), i16x8.shr_s(i16x8.mul(i16x8.min_s(x, y), i16x8.splat(3)), 3));
}

export function storeAsBytes(at: usize, values: v128): void {
  v128.store64_lane(at, i8x16.narrow_i16x8_u(values, values), 0);
}
