/** The sum of the products of two runs of floats, whose length is a multiple of 8. */
export function dot(first: usize, second: usize, length: i32): f32 {
  let even = f32x4.splat(0);
  let odd = f32x4.splat(0);
  for (const end = first + (length << 2); first < end; first += 32, second += 32) {
    even = f32x4.add(even, f32x4.mul(v128.load(first), v128.load(second)));
    odd = f32x4.add(odd, f32x4.mul(v128.load(first, 16), v128.load(second, 16)));
  }
  const sum = f32x4.add(even, odd);
  return (
    f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1) + f32x4.extract_lane(sum, 2) + f32x4.extract_lane(sum, 3)
  );
}
