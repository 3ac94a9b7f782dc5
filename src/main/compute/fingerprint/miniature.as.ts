// From a square of RGB bytes to planes of floats, and from a plane to one of half its side. Sides are multiples of eight.
import { storeColumns } from '../simd/columns.as';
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
      const upperLuma = inline.always(lumaAt(upper));
      const lowerLuma = inline.always(lumaAt(lower));
      v128.store(luma + (cell << 2), upperLuma);
      v128.store(luma + ((cell + side) << 2), lowerLuma);
      const both = f32x4.add(upperLuma, lowerLuma);
      inline.always(
        storeColour(
          blue,
          f32x4.sub(f32x4.add(channel(v128.load(upper), 2), channel(v128.load(lower), 2)), both),
          0.564,
        ),
      );
      inline.always(
        storeColour(red, f32x4.sub(f32x4.add(channel(v128.load(upper), 0), channel(v128.load(lower), 0)), both), 0.713),
      );
    }
  }
}

export function transpose(plane: usize, side: i32): void {
  const row = side << 2;
  for (let y = 0; y < side; y += 4) {
    for (let x = 0; x <= y; x += 4) {
      const below = plane + y * row + (x << 2);
      const above = plane + x * row + (y << 2);
      const a = v128.load(above);
      const b = v128.load(above + row);
      const c = v128.load(above + 2 * row);
      const d = v128.load(above + 3 * row);
      storeColumns(
        above,
        row,
        v128.load(below),
        v128.load(below + row),
        v128.load(below + 2 * row),
        v128.load(below + 3 * row),
      );
      storeColumns(below, row, a, b, c, d);
    }
  }
}

/** The addresses of the fourteen rows that make four halved ones. */
const window = memory.data(4 * 14);

/** Four cells of two rows in the window, added. */
function rowPair(first: i32, second: i32, x: i32): v128 {
  return f32x4.add(v128.load(load<usize>(window + 4 * first) + x), v128.load(load<usize>(window + 4 * second) + x));
}

/** Four cells of the eight rows from `top` on, under binomial weights. */
function smoothed(top: i32, x: i32): v128 {
  const near = f32x4.add(
    scaled(inline.always(rowPair(top + 3, top + 4, x)), 35),
    scaled(inline.always(rowPair(top + 2, top + 5, x)), 21),
  );
  const far = f32x4.add(
    scaled(inline.always(rowPair(top + 1, top + 6, x)), 7),
    inline.always(rowPair(top, top + 7, x)),
  );
  return scaled(f32x4.add(near, far), 1.0 / 128);
}

/** Halves the number of rows, and writes them as columns. The end rows repeat. */
function halveRows(source: usize, rows: i32, length: i32, target: usize): void {
  for (let y = 0; y < rows; y += 8) {
    for (let row = 0; row < 14; row++)
      store<usize>(window + 4 * row, source + ((max(0, min(rows - 1, y + row - 3)) * length) << 2));
    for (let x = 0; x < length << 2; x += 16) {
      const a = inline.always(smoothed(0, x));
      const b = inline.always(smoothed(2, x));
      const c = inline.always(smoothed(4, x));
      const d = inline.always(smoothed(6, x));
      inline.always(storeColumns(target + x * (rows >> 1) + (y << 1), rows << 1, a, b, c, d));
    }
  }
}

/** Softer than a plain mean, whose aliasing would keep a trimmed copy from lining up with its original. */
export function halve(plane: usize, side: i32, scratch: usize, target: usize): void {
  halveRows(plane, side, side, scratch);
  halveRows(scratch, side, side >> 1, target);
}

/** Rounds to bytes as a `Uint8ClampedArray` does. `count` is a multiple of eight. */
export function toBytes(levels: usize, count: i32, target: usize): void {
  for (const end = target + count; target < end; target += 8, levels += 32) {
    const words = i16x8.narrow_i32x4_s(
      i32x4.trunc_sat_f32x4_s(f32x4.nearest(v128.load(levels))),
      i32x4.trunc_sat_f32x4_s(f32x4.nearest(v128.load(levels, 16))),
    );
    v128.store64_lane(target, i8x16.narrow_i16x8_u(words, words), 0);
  }
}
