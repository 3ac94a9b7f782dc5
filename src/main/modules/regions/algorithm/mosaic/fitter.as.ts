// Lays a finely known picture over a grid of cells, at any position and size, and tells how well the two agree.
// Every vector is (Y, Cb, Cr, weight).

const VECTOR: usize = 16;
const MAX_GRID = 32;
/** In levels: the error that compression leaves in a true match, and the contrast that even a flat area is worth. */
const NOISE: f32 = 1;
const MIN_CONTRAST: f32 = 6;
/** In levels: the error that a doubling of brightness counts as. */
const COST_OF_GAIN: f32 = 15;

/** For each cell under the picture: the picture's mean there with the weight of the comparison, then the cell. */
const pairs = memory.data(MAX_GRID * MAX_GRID * 32, 16);
/**
 * An edge between columns of cells: its offset in a row of the table, its fraction of a pixel, one over the width of the
 * column before it, that column's weight, and then a vector with that column's sum down to the last row.
 */
const EDGE: usize = 32;
const edges = memory.data((MAX_GRID + 1) * 32, 16);

/** What a mosaic's bytes can store. Read from memory, since V8 builds a constant vector anew at every use. */
const EXTREMES = memory.data<f32>([255, 127, 127, 1, 0, -128, -128, 0], 16);

let table: usize = 0;
let pictureSide = 0;
let pairCount = 0;

/** Makes the summed-area table of a square picture, from which the mean of any box takes four look-ups. */
export function setPicture(colours: usize, side: i32, sums: usize): void {
  table = sums;
  pictureSide = side;
  const stride = (side + 2) * VECTOR;
  memory.fill(sums, 0, stride * (side + 2));
  for (let y = 0; y < side; y++) {
    let row = f32x4.splat(0);
    for (let x = 0; x < side; x++) {
      row = f32x4.add(row, v128.load(colours + (y * side + x) * VECTOR));
      const above = sums + y * stride + (x + 1) * VECTOR;
      v128.store(above + stride, f32x4.add(row, v128.load(above)));
    }
  }
}

function mix(a: v128, b: v128, share: v128): v128 {
  return f32x4.add(a, f32x4.mul(f32x4.sub(b, a), share));
}

function clamp(value: f32, low: f32, high: f32): f32 {
  return value < low ? low : value > high ? high : value;
}

/** The table's value between an entry, the next one, and those below them. */
function sumAt(at: usize, stride: usize, across: v128, down: v128): v128 {
  const upper = mix(v128.load(at), v128.load(at, VECTOR), across);
  const lower = mix(v128.load(at + stride), v128.load(at + stride, VECTOR), across);
  return mix(upper, lower, down);
}

function sumUpTo(x: f32, y: f32): v128 {
  const stride = (pictureSide + 2) * VECTOR;
  const at = table + i32(y) * stride + i32(x) * VECTOR;
  return inline.always(sumAt(at, stride, f32x4.splat(x - floor(x)), f32x4.splat(y - floor(y))));
}

/** Colours are held to what a mosaic's bytes can store. */
function storable(colour: v128): v128 {
  return f32x4.pmax(f32x4.pmin(colour, v128.load(EXTREMES)), v128.load(EXTREMES, 16));
}

function meanOf(topLeft: v128, topRight: v128, bottomLeft: v128, bottomRight: v128, area: f32): v128 {
  const sum = f32x4.sub(f32x4.sub(bottomRight, bottomLeft), f32x4.sub(topRight, topLeft));
  return storable(f32x4.div(sum, f32x4.splat(area)));
}

/** The least and the greatest mean of a box whose centre moves by up to `dx` and `dy`. All in fractions. */
export function rangeOfBox(x: f32, y: f32, width: f32, height: f32, dx: f32, dy: f32, range: usize): void {
  const side = f32(pictureSide);
  let least = f32x4.splat(Infinity);
  let greatest = f32x4.splat(-Infinity);
  for (let down: f32 = -1; down <= 1; down++) {
    const top = clamp((y + down * dy - height / 2) * side, 0, side - 1);
    const bottom = clamp((y + down * dy + height / 2) * side, top + 1, side);
    for (let across: f32 = -1; across <= 1; across++) {
      const left = clamp((x + across * dx - width / 2) * side, 0, side - 1);
      const right = clamp((x + across * dx + width / 2) * side, left + 1, side);
      const area = (right - left) * (bottom - top);
      const mean = meanOf(sumUpTo(left, top), sumUpTo(right, top), sumUpTo(left, bottom), sumUpTo(right, bottom), area);
      least = f32x4.pmin(least, mean);
      greatest = f32x4.pmax(greatest, mean);
    }
  }
  v128.store(range, least);
  v128.store(range, greatest, VECTOR);
}

/** Turns the three planes of a mosaic into a grid. */
export function unpackMosaic(mosaic: usize, grid: usize): void {
  for (let cell: usize = 0; cell < 256; cell++) {
    const at = mosaic + cell;
    const bytes = i32x4(load<u8>(at), load<u8>(at, 256), load<u8>(at, 512), 1);
    v128.store(grid + cell * VECTOR, f32x4.convert_i32x4_s(i32x4.sub(bytes, i32x4(0, 128, 128, 0))));
  }
}

/** A cell that the picture only partly covers shows something else too, and counts far less. */
function weightOfShare(covered: f32): f32 {
  covered *= covered;
  covered *= covered;
  return covered * covered;
}

/** Fills `pairs`. What depends on a column alone or a row alone is worked out once. */
function pairCells(grid: usize, side: i32, x: f32, y: f32, width: f32, height: f32): void {
  const firstColumn = max(0, i32(floor(x + min<f32>(0.4, width / 2))));
  const firstRow = max(0, i32(floor(y + min<f32>(0.4, height / 2))));
  const columns = max(1, min(side, i32(ceil(x + width - 0.4))) - firstColumn);
  const rows = max(1, min(side, i32(ceil(y + height - 0.4))) - firstRow);
  const size = f32(pictureSide);
  const across = size / width;
  const down = size / height;
  const stride = (pictureSide + 2) * VECTOR;
  const end = edges + (columns + 1) * EDGE;
  let left: f32 = 0;
  for (let edge = edges, column = firstColumn; edge < end; edge += EDGE, column++) {
    const right = clamp((f32(column) - x) * across, 0, size);
    store<usize>(edge, i32(right) * VECTOR);
    store<f32>(edge, right - floor(right), 4);
    store<f32>(edge, 1 / (right - left), 8);
    store<f32>(edge, weightOfShare((right - left) / across), 12);
    left = right;
  }

  let pair = pairs;
  let top: f32 = 0;
  for (let row = 0; row <= rows; row++) {
    const bottom = clamp((f32(firstRow + row) - y) * down, 0, size);
    const line = table + i32(bottom) * stride;
    const share = f32x4.splat(bottom - floor(bottom));
    const perHeight = f32x4.splat(1 / (bottom - top));
    const rowWeight = f32x4.splat(weightOfShare((bottom - top) / down));
    let cells = grid + ((firstRow + row - 1) * side + firstColumn) * VECTOR;
    let before = inline.always(sumAt(line + load<usize>(edges), stride, v128.load32_splat(edges, 4), share));
    for (let edge = edges + EDGE; edge < end; edge += EDGE, cells += VECTOR) {
      const corner = inline.always(sumAt(line + load<usize>(edge), stride, v128.load32_splat(edge, 4), share));
      const strip = f32x4.sub(corner, before);
      const sum = f32x4.sub(strip, v128.load(edge, 16));
      v128.store(edge, strip, 16);
      before = corner;
      if (row === 0) continue;
      const mean = storable(f32x4.mul(sum, f32x4.mul(v128.load32_splat(edge, 8), perHeight)));
      const cell = v128.load(cells);
      const weights = f32x4.mul(mean, cell);
      const covered = f32x4.mul(v128.load32_splat(edge, 12), rowWeight);
      v128.store(pair, v128.shuffle<f32>(mean, f32x4.mul(f32x4.mul(weights, weights), covered), 0, 1, 2, 7));
      v128.store(pair, cell, VECTOR);
      pair += 2 * VECTOR;
    }
    top = bottom;
  }
  pairCount = columns * rows;
}

function weightOf(pair: usize): v128 {
  return v128.load32_splat(pair, 12);
}

function total(channels: v128): f32 {
  return f32x4.extract_lane(channels, 0) + f32x4.extract_lane(channels, 1) + f32x4.extract_lane(channels, 2);
}

/**
 * The mean error between picture and grid, over the picture's own contrast, after the picture is made up to
 * `gain` times brighter or darker. A few cells agree by chance more easily than many, and so count as further off.
 */
export function misfit(grid: usize, side: i32, x: f32, y: f32, width: f32, height: f32, gain: f32): f32 {
  pairCells(grid, side, x, y, width, height);
  const end = pairs + pairCount * 2 * VECTOR;
  let cells = f32x4.splat(1e-12);
  let pictureSum = f32x4.splat(0);
  let gridSum = f32x4.splat(0);
  for (let pair = pairs; pair < end; pair += 2 * VECTOR) {
    cells = f32x4.add(cells, weightOf(pair));
    pictureSum = f32x4.add(pictureSum, f32x4.mul(v128.load(pair), weightOf(pair)));
    gridSum = f32x4.add(gridSum, f32x4.mul(v128.load(pair, VECTOR), weightOf(pair)));
  }
  const count = f32x4.extract_lane(cells, 0);
  const ratio = (f32x4.extract_lane(gridSum, 0) + count) / (f32x4.extract_lane(pictureSum, 0) + count);
  const factor = f32x4.splat(clamp(ratio, 1 / gain, gain));
  const mean = f32x4.div(pictureSum, cells);

  let error = f32x4.splat(0);
  let contrast = f32x4.splat(0);
  for (let pair = pairs; pair < end; pair += 2 * VECTOR) {
    const gap = f32x4.sub(f32x4.mul(v128.load(pair), factor), v128.load(pair, VECTOR));
    error = f32x4.add(error, f32x4.mul(f32x4.abs(gap), weightOf(pair)));
    contrast = f32x4.add(contrast, f32x4.mul(f32x4.abs(f32x4.sub(v128.load(pair), mean)), weightOf(pair)));
  }
  const relit = COST_OF_GAIN * abs(f32x4.extract_lane(factor, 0) - 1);
  return (total(error) / count + NOISE + relit) / (total(contrast) / count + MIN_CONTRAST) / sqrt(sqrt(count));
}

/** The pairs of the last `misfit`, row by row. */
export function lastPairs(): usize {
  return pairs;
}
