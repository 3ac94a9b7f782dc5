// Lays one small picture over another. A layer is a square of floats whose side is a multiple of four.
import { dot } from '../simd/dot.as';

export { dot };

/** The Catmull-Rom weight of a sample at distance `t`. */
function cubic(t: f32): f32 {
  t = abs(t);
  return t < 1 ? (1.5 * t - 2.5) * t * t + 1 : ((2.5 - 0.5 * t) * t - 4) * t + 2;
}

/** Makes `side` rows from the rows between `from` and `to`, which are fractions, and writes them as columns. */
function stretchRows(source: usize, rows: i32, length: i32, from: f32, to: f32, target: usize, side: i32): void {
  const column = side << 2;
  for (let y = 0; y < side; y++) {
    const position = (from + ((to - from) * (f32(y) + 0.5)) / f32(side)) * f32(rows) - 0.5;
    const whole = i32(floor(position));
    const t = position - f32(whole);
    const first = source + ((max(0, min(rows - 1, whole - 1)) * length) << 2);
    const second = source + ((max(0, min(rows - 1, whole)) * length) << 2);
    const third = source + ((max(0, min(rows - 1, whole + 1)) * length) << 2);
    const fourth = source + ((max(0, min(rows - 1, whole + 2)) * length) << 2);
    const a = f32x4.splat(cubic(t + 1));
    const b = f32x4.splat(cubic(t));
    const c = f32x4.splat(cubic(t - 1));
    const d = f32x4.splat(cubic(t - 2));
    for (let x = 0, at = target + (y << 2); x < length << 2; x += 16, at += column << 2) {
      const near = f32x4.add(f32x4.mul(v128.load(second + x), b), f32x4.mul(v128.load(third + x), c));
      const far = f32x4.add(f32x4.mul(v128.load(first + x), a), f32x4.mul(v128.load(fourth + x), d));
      const values = f32x4.add(near, far);
      v128.store32_lane(at, values, 0);
      v128.store32_lane(at + column, values, 1);
      v128.store32_lane(at + 2 * column, values, 2);
      v128.store32_lane(at + 3 * column, values, 3);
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

function addScaled(source: usize, scale: f32, target: usize, cells: i32): void {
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

/** Keeps a term that explains nothing, such as the colour of a grey photo, from being divided by. */
const RIDGE: f32 = 1e-3;

/**
 * Gram–Schmidt. `layers` lists the addresses of `count` terms and then of the target. `weights` has
 * room for `count` floats, and after them for a square of `count + 1` shares.
 */
export function leastSquares(layers: usize, count: i32, mask: usize, cells: i32, weights: usize): void {
  const row = (count + 1) << 2;
  const shares = weights + row;
  for (let index = 0; index <= count; index++) {
    const layer = load<usize>(layers + (index << 2));
    multiply(layer, mask, layer, cells);
  }
  for (let index = 0; index < count; index++) {
    const term = load<usize>(layers + (index << 2));
    const energy = dot(term, term, cells) + RIDGE * f32(cells);
    for (let later = index + 1; later <= count; later++) {
      const layer = load<usize>(layers + (later << 2));
      const share = dot(term, layer, cells) / energy;
      addScaled(term, -share, layer, cells);
      store<f32>(shares + index * row + (later << 2), share);
    }
  }
  for (let index = count - 1; index >= 0; index--) {
    let weight = load<f32>(shares + index * row + (count << 2));
    for (let later = index + 1; later < count; later++) {
      weight -= load<f32>(shares + index * row + (later << 2)) * load<f32>(weights + (later << 2));
    }
    store<f32>(weights + (index << 2), weight);
  }
}
