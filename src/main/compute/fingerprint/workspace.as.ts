// Lays one small picture over another. A layer is a square of floats whose side is a multiple of four.
import { storeColumns } from '../simd/columns.as';
import { dot } from '../simd/dot.as';

export { leastSquares, unexplainedEnergy } from '../simd/leastSquares.as';
export { dot };

/** Fills `target` with a square of bytes less `neutral`. Steps of `across` and `down` from `origin` turn it. */
export function unpack(origin: usize, across: i32, down: i32, side: i32, neutral: i32, target: usize): void {
  for (let y = 0; y < side; y++, origin += down) {
    for (let x = 0, at = origin; x < side; x += 4, at += 4 * across, target += 16) {
      const levels =
        across === 1
          ? i32x4.extend_low_i16x8_u(v128.load8x8_u(at))
          : i32x4(load<u8>(at), load<u8>(at + across), load<u8>(at + 2 * across), load<u8>(at + 3 * across));
      v128.store(target, f32x4.convert_i32x4_s(i32x4.sub(levels, i32x4.splat(neutral))));
    }
  }
}

/** For each of four new rows: the Catmull-Rom weights of four old rows, and then their addresses. */
const taps = memory.data(4 * 32, 16);

function planRow(tap: usize, source: usize, rows: i32, length: i32, position: f32): void {
  const whole = floor(position);
  const t = f32x4.abs(f32x4.sub(f32x4.splat(position - whole), f32x4(-1, 0, 1, 2)));
  let weights = f32x4.relaxed_madd(f32x4(-0.5, 1.5, 1.5, -0.5), t, f32x4(2.5, -2.5, -2.5, 2.5));
  weights = f32x4.relaxed_madd(weights, t, f32x4(-4, 0, 0, -4));
  v128.store(tap, f32x4.relaxed_madd(weights, t, f32x4(2, 1, 1, 2)));
  const wanted = i32x4.add(i32x4.splat(i32(whole)), i32x4(-1, 0, 1, 2));
  const present = i32x4.max_s(i32x4.splat(0), i32x4.min_s(i32x4.splat(rows - 1), wanted));
  v128.store(tap, i32x4.add(i32x4.splat(i32(source)), i32x4.mul(present, i32x4.splat(length << 2))), 16);
}

function interpolate(tap: usize, x: i32): v128 {
  let sum = f32x4.mul(v128.load(load<usize>(tap, 16) + x), v128.load32_splat(tap));
  sum = f32x4.relaxed_madd(v128.load(load<usize>(tap, 20) + x), v128.load32_splat(tap, 4), sum);
  sum = f32x4.relaxed_madd(v128.load(load<usize>(tap, 24) + x), v128.load32_splat(tap, 8), sum);
  return f32x4.relaxed_madd(v128.load(load<usize>(tap, 28) + x), v128.load32_splat(tap, 12), sum);
}

/** Makes `side` rows from the rows between `from` and `to`, which are fractions, and writes them as columns. */
function stretchRows(source: usize, rows: i32, length: i32, from: f32, to: f32, target: usize, side: i32): void {
  const step = ((to - from) * f32(rows)) / f32(side);
  for (let y = 0; y < side; y += 4) {
    for (let row = 0; row < 4; row++)
      inline.always(
        planRow(taps + 32 * row, source, rows, length, from * f32(rows) + step * (f32(y + row) + 0.5) - 0.5),
      );
    for (let x = 0; x < length << 2; x += 16) {
      const a = inline.always(interpolate(taps, x));
      const b = inline.always(interpolate(taps + 32, x));
      const c = inline.always(interpolate(taps + 64, x));
      const d = inline.always(interpolate(taps + 96, x));
      inline.always(storeColumns(target + x * side + (y << 2), side << 2, a, b, c, d));
    }
  }
}

/** Fills `target` with a crop of `source`. A crop whose edges are swapped mirrors it. */
export function stretch(
  source: usize,
  sourceSide: i32,
  left: f32,
  top: f32,
  right: f32,
  bottom: f32,
  target: usize,
  side: i32,
  scratch: usize,
): void {
  stretchRows(source, sourceSide, sourceSide, top, bottom, scratch, side);
  stretchRows(scratch, sourceSide, side, left, right, target, side);
}

export function multiply(first: usize, second: usize, target: usize, cells: i32): void {
  for (let at = 0; at < cells << 2; at += 16) {
    v128.store(target + at, f32x4.mul(v128.load(first + at), v128.load(second + at)));
  }
}

export function addScaled(source: usize, scale: f32, target: usize, cells: i32): void {
  const factor = f32x4.splat(scale);
  for (let at = 0; at < cells << 2; at += 16) {
    v128.store(target + at, f32x4.add(v128.load(target + at), f32x4.mul(v128.load(source + at), factor)));
  }
}

/** The first and second differences between cells `step` apart. They are junk along the border. */
export function differentiate(source: usize, step: i32, slope: usize, curve: usize, cells: i32): void {
  for (let at = 0; at < cells << 2; at += 16) {
    const before = v128.load(source + at - (step << 2));
    const here = v128.load(source + at);
    const after = v128.load(source + at + (step << 2));
    v128.store(slope + at, f32x4.mul(f32x4.sub(after, before), f32x4.splat(0.5)));
    v128.store(curve + at, f32x4.sub(f32x4.add(after, before), f32x4.add(here, here)));
  }
}

export function drawMask(target: usize, side: i32, left: i32, top: i32, right: i32, bottom: i32): void {
  memory.fill(target, 0, (side * side) << 2);
  const first = target + ((top * side) << 2);
  for (let x = left; x < right; x++) store<f32>(first + (x << 2), 1);
  for (let y = 1; y < bottom - top; y++) memory.copy(first + ((y * side) << 2), first, side << 2);
}

/** The squares of the differences along both diagonals, for four cells. */
function roughness(at: usize, row: i32): v128 {
  const falling = f32x4.sub(v128.load(at), v128.load(at + row, 4));
  const rising = f32x4.sub(v128.load(at, 4), v128.load(at + row));
  return f32x4.add(f32x4.mul(falling, falling), f32x4.mul(rising, rising));
}

/** Writes a float for each block of 4 × 4 cells: how much they differ from their neighbours, within the mask. */
export function blockRoughness(source: usize, mask: usize, side: i32, target: usize): void {
  const row = side << 2;
  for (let top = 0; top < side; top += 4) {
    for (let left = 0; left < row; left += 16, target += 4) {
      let sum = f32x4.splat(0);
      // The last row has no neighbours below.
      for (let y = top; y < min(top + 4, side - 1); y++) {
        const at = y * row + left;
        const isInside = f32x4.mul(v128.load(mask + at), v128.load(mask + at + row, 4));
        sum = f32x4.add(sum, v128.and(inline.always(roughness(source + at, row)), f32x4.gt(isInside, f32x4.splat(0))));
      }
      sum = f32x4.add(sum, f32x4.shuffle(sum, sum, 2, 3, 0, 1));
      store<f32>(target, f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1));
    }
  }
}
