// From a square of RGB bytes to planes of floats, and from a plane to one of half its side. Sides are multiples of four.
import { channel, fourLumas, scaled } from '../simd/luma.as';

const NEUTRAL: f32 = 128;

function lumaAt(rgb: usize): v128 {
  const pixels = v128.load(rgb);
  return fourLumas(channel(pixels, 0), channel(pixels, 1), channel(pixels, 2));
}

/** Stores two cells of colour, each from two neighbouring lanes. */
function storeColour(target: usize, differences: v128, weight: f32): void {
  const sums = f32x4.add(
    f32x4.shuffle(differences, differences, 0, 2, 0, 2),
    f32x4.shuffle(differences, differences, 1, 3, 1, 3),
  );
  v128.store64_lane(target, f32x4.add(scaled(sums, weight / 4), f32x4.splat(NEUTRAL)), 0);
}

/** `blue` and `red` have half the side of `luma`. */
export function toPlanes(rgb: usize, side: i32, luma: usize, blue: usize, red: usize): void {
  for (let y = 0; y < side; y += 2) {
    for (let cell = y * side, end = cell + side; cell < end; cell += 4, blue += 8, red += 8) {
      const upper = rgb + 3 * cell;
      const lower = upper + 3 * side;
      const upperLuma = lumaAt(upper);
      const lowerLuma = lumaAt(lower);
      v128.store(luma + (cell << 2), upperLuma);
      v128.store(luma + ((cell + side) << 2), lowerLuma);
      const both = f32x4.add(upperLuma, lowerLuma);
      storeColour(blue, f32x4.sub(f32x4.add(channel(v128.load(upper), 2), channel(v128.load(lower), 2)), both), 0.564);
      storeColour(red, f32x4.sub(f32x4.add(channel(v128.load(upper), 0), channel(v128.load(lower), 0)), both), 0.713);
    }
  }
}

export function transpose(plane: usize, side: i32): void {
  for (let y = 1; y < side; y++) {
    for (let x = 0; x < y; x++) {
      const below = plane + ((y * side + x) << 2);
      const above = plane + ((x * side + y) << 2);
      const value = load<f32>(below);
      store<f32>(below, load<f32>(above));
      store<f32>(above, value);
    }
  }
}

/** Four cells of the two rows that lie `away` rows outside `y` and `y + 1`, added. The end rows repeat. */
function rowPair(source: usize, rows: i32, stride: i32, y: i32, away: i32): v128 {
  return f32x4.add(
    v128.load(source + max(0, y - away) * stride),
    v128.load(source + min(rows - 1, y + 1 + away) * stride),
  );
}

/** Halves the number of rows under binomial weights, and writes them as columns. */
function halveRows(source: usize, rows: i32, length: i32, target: usize): void {
  const stride = length << 2;
  const column = rows << 1;
  for (let x = 0; x < length; x += 4, source += 16) {
    for (let y = 0, at = target + x * column; y < rows; y += 2, at += 4) {
      const near = f32x4.add(
        scaled(rowPair(source, rows, stride, y, 0), 35),
        scaled(rowPair(source, rows, stride, y, 1), 21),
      );
      const far = f32x4.add(scaled(rowPair(source, rows, stride, y, 2), 7), rowPair(source, rows, stride, y, 3));
      const values = scaled(f32x4.add(near, far), 1.0 / 128);
      v128.store32_lane(at, values, 0);
      v128.store32_lane(at + column, values, 1);
      v128.store32_lane(at + 2 * column, values, 2);
      v128.store32_lane(at + 3 * column, values, 3);
    }
  }
}

/** Softer than a plain mean, whose aliasing would keep a trimmed copy from lining up with its original. */
export function halve(plane: usize, side: i32, scratch: usize, target: usize): void {
  halveRows(plane, side, side, scratch);
  halveRows(scratch, side, side >> 1, target);
}
