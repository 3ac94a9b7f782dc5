// Compares two pictures of one size in the blocks that JPEG uses: a tile of 16 × 16 pixels has four of brightness
// and two of colour. One picture is the reference, and the other is said to have been made from it.
import { lumaOf } from '../../../../compute/simd/luma.as';

const TILE = 16;
const MARGIN = 2;
/** A tile with its margin all round, and a row of it in bytes. */
const PADDED = TILE + 2 * MARGIN;
const ROW = 4 * PADDED;
const BLOCK_BYTES = 256;
const MEASURES_BYTES = 28;
const DETAIL_AT = 8;

const cosines = memory.data(BLOCK_BYTES, 16);
const transposedCosines = memory.data(BLOCK_BYTES, 16);
const halfway = memory.data(BLOCK_BYTES, 16);
const referenceTerms = memory.data(BLOCK_BYTES, 16);
const copyTerms = memory.data(BLOCK_BYTES, 16);
/** Brightness, blue and red, one after the other. */
const PLANE = PADDED * ROW;
const reference = memory.data(3 * PLANE, 16);
const copy = memory.data(3 * PLANE, 16);
const filtered = memory.data(PLANE, 16);

/** `table` holds the 8 × 8 cosines, a row for each frequency. */
export function setCosines(table: usize): void {
  memory.copy(cosines, table, BLOCK_BYTES);
  for (let at = 0; at < 64; at++)
    store<f32>(transposedCosines + 4 * (8 * (at & 7) + (at >> 3)), load<f32>(table + 4 * at));
}

/** `rows` holds the tile's rows of RGB and those of its margin. Past the picture's edge, its last pixel repeats. */
function loadTile(rows: usize, width: i32, left: i32, planes: usize): void {
  for (let x = 0; x < PADDED; x++) {
    let pixel = rows + 3 * max(0, min(width - 1, left + x - MARGIN));
    for (let at = planes + 4 * x, end = at + PLANE; at < end; at += ROW, pixel += 3 * width) {
      const red = f32(load<u8>(pixel));
      const blue = f32(load<u8>(pixel, 2));
      const luma = lumaOf(red, f32(load<u8>(pixel, 1)), blue);
      store<f32>(at, luma);
      store<f32>(at, 0.564 * (blue - luma), PLANE);
      store<f32>(at, 0.713 * (red - luma), 2 * PLANE);
    }
  }
}

/** Three taps, `step` bytes apart, that move `rows` rows by a fraction of a pixel and soften or sharpen them. */
function filter(source: usize, target: usize, rows: i32, step: i32, shift: f32, blur: f32): void {
  const side = (shift * shift) / 2 + blur;
  const before = f32x4.splat(side - shift / 2);
  const own = f32x4.splat(1 - 2 * side);
  const after = f32x4.splat(side + shift / 2);
  for (let row = 0; row < rows; row++) {
    for (let at = row * ROW; at < row * ROW + 4 * TILE; at += 16) {
      const from = source + at;
      const beside = f32x4.add(f32x4.mul(v128.load(from - step), before), f32x4.mul(v128.load(from + step), after));
      v128.store(target + at, f32x4.add(beside, f32x4.mul(v128.load(from), own)));
    }
  }
}

/** What an encoder put past the picture's edge is not known, so the copy is taken to agree there. */
function agreeOutside(tile: usize, columns: i32, rows: i32): void {
  for (let y = 0; y < TILE; y++) {
    const start = tile + y * ROW + (y < rows ? 4 * columns : 0);
    memory.copy(copy + start, reference + start, tile + y * ROW + 4 * TILE - start);
  }
}

/** A decoder that doubles the colour planes blends each tile with its neighbours, so the step to them is detail too. */
function detailAcrossBorder(tile: usize): f32 {
  let sum: f32 = 0;
  for (let along = 0; along < TILE; along += 2) {
    const row = tile + along * ROW;
    const column = tile + 4 * along;
    const left = load<f32>(row - 4 * MARGIN) - load<f32>(row + 4);
    const right = load<f32>(row + 4 * (TILE + 1)) - load<f32>(row + 4 * (TILE - MARGIN));
    const top = load<f32>(column - MARGIN * ROW) - load<f32>(column + ROW);
    const bottom = load<f32>(column + (TILE + 1) * ROW) - load<f32>(column + (TILE - MARGIN) * ROW);
    sum += left * left + right * right + top * top + bottom * bottom;
  }
  return sqrt(sum);
}

/** Leaves the means of each four pixels in the first block of the tile. */
function halve(tile: usize): void {
  for (let y = 0; y < 8; y++) {
    for (let x = 0; x < 8; x++) {
      const at = tile + 2 * y * ROW + 8 * x;
      const sum = load<f32>(at) + load<f32>(at, 4) + load<f32>(at, ROW) + load<f32>(at, ROW + 4);
      store<f32>(tile + y * ROW + 4 * x, sum / 4);
    }
  }
}

/** The product of two 8 × 8 matrices. The rows of the second lie `stride` bytes apart. */
function multiply(first: usize, second: usize, stride: i32, product: usize): void {
  for (let row = 0; row < 8; row++) {
    let front = f32x4.splat(0);
    let back = f32x4.splat(0);
    for (let k = 0; k < 8; k++) {
      const factor = v128.load32_splat(first + 32 * row + 4 * k);
      front = f32x4.add(front, f32x4.mul(factor, v128.load(second + k * stride)));
      back = f32x4.add(back, f32x4.mul(factor, v128.load(second + k * stride, 16)));
    }
    v128.store(product + 32 * row, front);
    v128.store(product + 32 * row, back, 16);
  }
}

function transform(block: usize, terms: usize): void {
  multiply(cosines, block, ROW, halfway);
  multiply(halfway, transposedCosines, 32, terms);
}

function sumOf(lanes: v128): f32 {
  const front = f32x4.extract_lane(lanes, 0) + f32x4.extract_lane(lanes, 1);
  return front + f32x4.extract_lane(lanes, 2) + f32x4.extract_lane(lanes, 3);
}

function addSquare(sum: v128, values: v128): v128 {
  return f32x4.add(sum, f32x4.mul(values, values));
}

/** Writes the measures that `MEASURE` in `proof/blocks.ts` names. */
function measure(offset: usize, steps: usize, weights: usize, measures: usize): void {
  transform(reference + offset, referenceTerms);
  transform(copy + offset, copyTerms);
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  let excess = zero;
  let loss = zero;
  let detail = zero;
  let rounding = zero;
  let rounded = zero;
  for (let at = 0; at < BLOCK_BYTES; at += 16) {
    const step = v128.load(steps + at);
    const halfStep = f32x4.mul(step, f32x4.splat(0.5));
    const weight = v128.load(weights + at);
    const term = v128.load(copyTerms + at);
    const error = f32x4.abs(f32x4.sub(term, v128.load(referenceTerms + at)));
    // The first term is the block's mean, which is no detail.
    const isDetail = at === 0 ? i32x4(0, -1, -1, -1) : i32x4.splat(-1);
    const size = v128.and(f32x4.abs(v128.load(referenceTerms + at)), isDetail);
    const isKept = f32x4.gt(f32x4.abs(term), halfStep);
    // An encoder that weighs error against bytes drops terms of up to a whole step.
    const allowed = v128.bitselect(halfStep, step, v128.or(isKept, v128.not(isDetail)));
    excess = addSquare(excess, f32x4.mul(weight, f32x4.pmax(zero, f32x4.sub(error, allowed))));
    loss = addSquare(loss, f32x4.pmin(size, halfStep));
    detail = addSquare(detail, size);
    const counts = v128.and(v128.and(isKept, isDetail), f32x4.gt(step, zero));
    rounding = f32x4.add(rounding, v128.and(counts, f32x4.pmin(one, f32x4.div(error, step))));
    rounded = f32x4.add(rounded, v128.and(counts, one));
  }
  store<f32>(measures, sqrt(sumOf(excess)));
  store<f32>(measures, sqrt(sumOf(loss)), 4);
  store<f32>(measures, sqrt(sumOf(detail)), DETAIL_AT);
  store<f32>(measures, (load<f32>(copyTerms) - load<f32>(referenceTerms)) / 8, 12);
  store<f32>(measures, sumOf(rounding), 16);
  store<f32>(measures, sumOf(rounded), 20);
  store<f32>(measures, load<f32>(referenceTerms) / 8, 24);
}

/**
 * Measures the six blocks of the tile at `left`, once the reference is shifted and blurred. The picture has `rows` more
 * rows. `steps` holds the copy's quantisation steps, and `weights` what each term counts for: brightness, then colour.
 */
export function compareTile(
  referenceRows: usize,
  copyRows: usize,
  width: i32,
  left: i32,
  rows: i32,
  shiftX: f32,
  shiftY: f32,
  blurX: f32,
  blurY: f32,
  steps: usize,
  weights: usize,
  measures: usize,
): void {
  loadTile(referenceRows, width, left, reference);
  loadTile(copyRows, width, left, copy);
  for (let plane = 0; plane < 3; plane++) {
    const tile = plane * PLANE + MARGIN * (ROW + 4);
    const across: f32 = plane === 0 ? 0 : detailAcrossBorder(reference + tile);
    filter(reference + tile - ROW, filtered, TILE + 2, 4, shiftX, blurX);
    filter(filtered + ROW, reference + tile, TILE, ROW, shiftY, blurY);
    if (min(width - left, rows) < TILE) agreeOutside(tile, min(TILE, width - left), rows);
    if (plane === 0) {
      for (let block = 0; block < 4; block++)
        measure(tile + (block >> 1) * 8 * ROW + (block & 1) * 32, steps, weights, measures + MEASURES_BYTES * block);
    } else {
      const own = measures + MEASURES_BYTES * (3 + plane);
      halve(reference + tile);
      halve(copy + tile);
      measure(tile, steps + BLOCK_BYTES, weights + BLOCK_BYTES, own);
      store<f32>(own, load<f32>(own, DETAIL_AT) + across, DETAIL_AT);
    }
  }
}
