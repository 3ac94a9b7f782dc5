// ITU-R BT.601 luma, as `compute/luma.ts` gives it to JavaScript.

const RED: f32 = 0.299;
const GREEN: f32 = 0.587;
const BLUE: f32 = 0.114;

export function lumaOf(red: f32, green: f32, blue: f32): f32 {
  return RED * red + GREEN * green + BLUE * blue;
}

/** One channel of the first four RGB pixels, as floats. */
export function channel(pixels: v128, index: i32): v128 {
  const picks = i32x4.add(i32x4(0xffffff00, 0xffffff03, 0xffffff06, 0xffffff09), i32x4.splat(index));
  return f32x4.convert_i32x4_s(i8x16.swizzle(pixels, picks));
}

export function scaled(values: v128, factor: f32): v128 {
  return f32x4.mul(values, f32x4.splat(factor));
}

export function fourLumas(red: v128, green: v128, blue: v128): v128 {
  return f32x4.add(f32x4.add(scaled(red, RED), scaled(green, GREEN)), scaled(blue, BLUE));
}
