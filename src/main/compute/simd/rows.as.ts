/** Eight values of a row, from `feature` on, in 16-bit lanes. A `wide` row has two bytes a value. */
export function eightValues(row: usize, feature: i32, wide: bool): v128 {
  return wide ? v128.load(row + 2 * feature) : v128.load8x8_u(row + feature);
}

export function lowFloats(values: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(values));
}

export function highFloats(values: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_u(values));
}

export function sumOfLanes(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}
