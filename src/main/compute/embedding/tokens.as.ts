// Arithmetic on rows of floats, for grouping patch tokens. Widths are multiples of 8.
import { dot } from '../simd/dot.as';

/** Scales each row to length 1. */
export function normalise(rows: usize, count: i32, width: i32): void {
  for (let index = 0; index < count; index++) {
    const row = rows + <usize>((index * width) << 2);
    const scale = f32x4.splat(1 / max<f32>(sqrt<f32>(dot(row, row, width)), 1e-12));
    for (let at = row; at < row + <usize>(width << 2); at += 16) v128.store(at, f32x4.mul(v128.load(at), scale));
  }
}

/** Gives `label` to each row that is more like `centre` than its `likeness` so far, and raises that. */
export function claim(
  rows: usize,
  count: i32,
  width: i32,
  centre: usize,
  label: i32,
  labels: usize,
  likeness: usize,
): void {
  for (let index = 0; index < count; index++) {
    const cosine = dot(rows + <usize>((index * width) << 2), centre, width);
    if (cosine <= load<f32>(likeness + (index << 2))) continue;
    store<f32>(likeness + (index << 2), cosine);
    store<u8>(labels + index, label);
  }
}

/** Adds each row to the row of `sums` that its label names. */
export function sumByLabel(rows: usize, count: i32, width: i32, labels: usize, sums: usize): void {
  for (let index = 0; index < count; index++) {
    const row = rows + <usize>((index * width) << 2);
    const sum = sums + <usize>((<i32>load<u8>(labels + index) * width) << 2);
    for (let at: usize = 0; at < <usize>(width << 2); at += 16) {
      v128.store(sum + at, f32x4.add(v128.load(sum + at), v128.load(row + at)));
    }
  }
}
