// Wavelets, local binary patterns and gradients of a plane of bytes.
import { sobel, steepness, storeAsBytes } from '../simd/sobel.as';

/** Adds up how often each byte occurs in a rectangle that starts at `first`. */
export function tally(first: usize, stride: i32, width: i32, height: i32, counts: usize): void {
  for (let y = 0; y < height; y++) {
    for (let at = first + y * stride, end = at + width; at < end; at++) {
      const count = counts + (usize(load<u8>(at)) << 2);
      store<i32>(count, load<i32>(count) + 1);
    }
  }
}

export function toFloats(plane: usize, count: i32, floats: usize): void {
  for (let index = 0; index < count; index += 4) {
    const bytes = i16x8.extend_low_i8x16_u(v128.load32_zero(plane + index));
    v128.store(floats + 4 * index, f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(bytes)));
  }
}

function addLanes(at: usize, values: v128): void {
  v128.store(at, f32x4.add(v128.load(at), values));
}

/** Adds four coefficients to a band's sums of magnitudes, of values and of squares, each kept in four lanes. */
function addToBand(sums: usize, doubled: v128): v128 {
  const coefficients = f32x4.mul(doubled, f32x4.splat(0.25));
  addLanes(sums, f32x4.abs(coefficients));
  addLanes(sums + 16, coefficients);
  addLanes(sums + 32, f32x4.mul(coefficients, coefficients));
  return coefficients;
}

function evens(at: usize): v128 {
  return v128.shuffle<f32>(v128.load(at), v128.load(at, 16), 0, 2, 4, 6);
}

function odds(at: usize): v128 {
  return v128.shuffle<f32>(v128.load(at), v128.load(at, 16), 1, 3, 5, 7);
}

/** One level of the Haar transform. The low band replaces the plane; `sums` takes the bands HL, LH, HH and LL. */
export function haarLevel(floats: usize, width: i32, height: i32, sums: usize): void {
  let low = floats;
  for (let y = 0; y < height; y += 2) {
    for (let x = 0; x < width; x += 8, low += 16) {
      const upper = floats + 4 * (y * width + x);
      const lower = upper + 4 * width;
      const upperSum = f32x4.add(evens(upper), odds(upper));
      const lowerSum = f32x4.add(evens(lower), odds(lower));
      const upperStep = f32x4.sub(evens(upper), odds(upper));
      const lowerStep = f32x4.sub(evens(lower), odds(lower));
      addToBand(sums, f32x4.add(upperStep, lowerStep));
      addToBand(sums + 48, f32x4.sub(upperSum, lowerSum));
      addToBand(sums + 96, f32x4.sub(upperStep, lowerStep));
      v128.store(low, addToBand(sums + 144, f32x4.add(upperSum, lowerSum)));
    }
  }
}

export function halve(plane: usize, width: i32, height: i32, halved: usize): void {
  for (let y = 0; y < height; y += 2) {
    for (let at = plane + y * width, end = at + width; at < end; at += 16, halved += 8) {
      const upper = i16x8.extadd_pairwise_i8x16_u(v128.load(at));
      const sum = i16x8.add(upper, i16x8.extadd_pairwise_i8x16_u(v128.load(at + width)));
      storeAsBytes(halved, i16x8.shr_u(i16x8.add(sum, i16x8.splat(2)), 2));
    }
  }
}

/** Shifts one more bit into each code: whether the neighbour is brighter than the bar. */
function withBit(codes: v128, neighbour: usize, bar: v128): v128 {
  return i8x16.sub(i8x16.add(codes, codes), i8x16.gt_u(v128.load(neighbour), bar));
}

/** Codes each pixel by which of its neighbours, clockwise from the upper left, outshine it by more than `noise`. */
export function binaryPatterns(plane: usize, width: i32, height: i32, noise: i32, codes: usize): void {
  for (let index = width + 1; index < width * (height - 1); index += 16) {
    const at = plane + index;
    const bar = i8x16.add_sat_u(v128.load(at), i8x16.splat(i8(noise)));
    let code = withBit(i8x16.splat(0), at - width - 1, bar);
    code = withBit(withBit(withBit(code, at - width, bar), at - width + 1, bar), at + 1, bar);
    code = withBit(withBit(withBit(code, at + width + 1, bar), at + width, bar), at + width - 1, bar);
    v128.store(codes + index, withBit(code, at - 1, bar));
  }
}

/** -1 where `rise` is more than `slope` / 32768 of `run`. */
function exceeds(rise: v128, run: v128, slope: i16): v128 {
  return i16x8.gt_s(rise, i16x8.q15mulr_sat_s(run, i16x8.splat(slope)));
}

const TAN_11_25: i16 = 6518;
const TAN_33_75: i16 = 21895;

/** The nearest of eight directions in a half turn: 0 is across, 4 is down. */
function direction(across: v128, down: v128): v128 {
  const x = i16x8.shl(i16x8.abs(across), 4);
  const y = i16x8.shl(i16x8.abs(down), 4);
  const fromFlat = i16x8.add(exceeds(y, x, TAN_11_25), exceeds(y, x, TAN_33_75));
  const fromUpright = i16x8.add(exceeds(x, y, TAN_11_25), exceeds(x, y, TAN_33_75));
  const inQuarter = i16x8.sub(i16x8.add(i16x8.splat(2), fromUpright), fromFlat);
  const mirrored = i16x8.shr_s(v128.xor(across, down), 15);
  return v128.and(v128.bitselect(i16x8.neg(inQuarter), inQuarter, mirrored), i16x8.splat(7));
}

/** Codes each pixel as its gradient's direction, plus 8 for each of the three bars that its steepness passes. */
export function gradients(plane: usize, width: i32, height: i32, low: i16, middle: i16, high: i16, codes: usize): void {
  for (let index = width + 1; index < width * (height - 1); index += 8) {
    const across = sobel(plane + index, 1, width);
    const down = sobel(plane + index, width, 1);
    const steep = steepness(across, down);
    let passed = i16x8.add(i16x8.gt_s(steep, i16x8.splat(low)), i16x8.gt_s(steep, i16x8.splat(middle)));
    passed = i16x8.add(passed, i16x8.gt_s(steep, i16x8.splat(high)));
    storeAsBytes(codes + index, i16x8.sub(direction(across, down), i16x8.shl(passed, 3)));
  }
}
