/** Stores four rows of four floats as columns, in rows that lie `stride` bytes apart. */
export function storeColumns(target: usize, stride: i32, a: v128, b: v128, c: v128, d: v128): void {
  const upperFront = f32x4.shuffle(a, b, 0, 4, 1, 5);
  const upperBack = f32x4.shuffle(a, b, 2, 6, 3, 7);
  const lowerFront = f32x4.shuffle(c, d, 0, 4, 1, 5);
  const lowerBack = f32x4.shuffle(c, d, 2, 6, 3, 7);
  v128.store(target, f32x4.shuffle(upperFront, lowerFront, 0, 1, 4, 5));
  v128.store(target + stride, f32x4.shuffle(upperFront, lowerFront, 2, 3, 6, 7));
  v128.store(target + 2 * stride, f32x4.shuffle(upperBack, lowerBack, 0, 1, 4, 5));
  v128.store(target + 3 * stride, f32x4.shuffle(upperBack, lowerBack, 2, 3, 6, 7));
}
