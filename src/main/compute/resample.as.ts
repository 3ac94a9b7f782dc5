// Area averaging, one axis after the other. Positions are in source pixels.

/** The share of the span from `start` to `end` that falls on pixel `index`. */
function overlap(index: i32, start: f64, end: f64): f32 {
  return f32((min(end, f64(index + 1)) - max(start, f64(index))) / (end - start));
}

/** Lists, for each new column, how many source columns it covers, the first one's address, and their shares. */
function planColumns(plan: usize, line: usize, width: i32, left: f64, right: f64): void {
  for (let x = 0; x < width; x++) {
    const start = left + ((right - left) * x) / width;
    const end = min(right, left + ((right - left) * (x + 1)) / width);
    const first = i32(start);
    const covered = i32(ceil(end)) - first;
    store<i32>(plan, covered);
    store<u32>(plan, u32(line) + (first - i32(left)) * 12, 4);
    plan += 8;
    for (let column = first; column < first + covered; column++, plan += 4)
      store<f32>(plan, overlap(column, start, end));
  }
}

function addQuarter(at: usize, values: v128, share: v128): void {
  v128.store(at, f32x4.add(v128.load(at), f32x4.mul(f32x4.convert_i32x4_s(values), share)));
}

function addRow(line: usize, row: usize, bytes: i32, share: v128): void {
  for (const end = row + bytes; row < end; row += 8, line += 32) {
    const values = v128.load8x8_u(row);
    addQuarter(line, i32x4.extend_low_i16x8_u(values), share);
    addQuarter(line + 16, i32x4.extend_high_i16x8_u(values), share);
  }
}

/** Each pixel's fourth lane is junk, and is overwritten by the next pixel. */
function writeRow(target: usize, plan: usize, width: i32): void {
  for (let x = 0; x < width; x++, target += 3) {
    let column = usize(load<u32>(plan, 4));
    const end = plan + 8 + 4 * load<i32>(plan);
    let sum = f32x4.splat(0);
    for (plan += 8; plan < end; plan += 4, column += 12) {
      sum = f32x4.add(sum, f32x4.mul(v128.load(column), v128.load32_splat(plan)));
    }
    // Adding 2^23 leaves the rounded value in a float's lowest byte.
    const rounded = f32x4.add(sum, f32x4.splat(8388608));
    v128.store32_lane(target, i8x16.swizzle(rounded, i32x4(0x0c080400, 0, 0, 0)), 0);
  }
}

export function resample(
  source: usize,
  sourceWidth: i32,
  left: f64,
  top: f64,
  right: f64,
  bottom: f64,
  target: usize,
  width: i32,
  height: i32,
  line: usize,
  plan: usize,
): void {
  const bytes = (i32(ceil(right)) - i32(left)) * 3;
  planColumns(plan, line, width, left, right);
  for (let y = 0; y < height; y++) {
    const start = top + ((bottom - top) * y) / height;
    const end = min(bottom, top + ((bottom - top) * (y + 1)) / height);
    memory.fill(line, 0, 4 * (bytes + 8));
    for (let row = i32(start); f64(row) < end; row++) {
      addRow(line, source + (row * sourceWidth + i32(left)) * 3, bytes, f32x4.splat(overlap(row, start, end)));
    }
    writeRow(target + y * width * 3, plan, width);
  }
}
