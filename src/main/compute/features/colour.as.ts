// Colour planes and colour histograms.
import { channel, fourLumas, scaled } from '../simd/luma.as';

/** Adding 2^23 leaves the rounded value, modulo 256, in a float's lowest byte. */
function storeRounded(at: usize, values: v128): void {
  const rounded = f32x4.add(values, f32x4.splat(8388608));
  v128.store32_lane(at, i8x16.swizzle(rounded, i32x4(0x0c080400, 0, 0, 0)), 0);
}

/** Writes four planes of `count` bytes: hue in 256ths of a turn, saturation, value and luma. */
export function splitPlanes(rgb: usize, count: i32, planes: usize): void {
  const one = f32x4.splat(1);
  for (let index = 0; index < count; index += 4) {
    const pixels = v128.load(rgb + index * 3);
    const red = channel(pixels, 0);
    const green = channel(pixels, 1);
    const blue = channel(pixels, 2);
    const value = f32x4.pmax(red, f32x4.pmax(green, blue));
    const chroma = f32x4.sub(value, f32x4.pmin(red, f32x4.pmin(green, blue)));
    const nearRed = f32x4.add(f32x4.sub(green, blue), scaled(chroma, 6));
    const nearGreen = f32x4.add(f32x4.sub(blue, red), scaled(chroma, 2));
    const nearBlue = f32x4.add(f32x4.sub(red, green), scaled(chroma, 4));
    const notRed = v128.bitselect(nearGreen, nearBlue, f32x4.eq(value, green));
    const sixths = f32x4.div(v128.bitselect(nearRed, notRed, f32x4.eq(value, red)), f32x4.pmax(chroma, one));
    const luma = fourLumas(red, green, blue);
    storeRounded(planes + index, scaled(sixths, 256.0 / 6));
    storeRounded(planes + count + index, f32x4.div(scaled(chroma, 255), f32x4.pmax(value, one)));
    storeRounded(planes + 2 * count + index, value);
    storeRounded(planes + 3 * count + index, luma);
  }
}

/** Whether no channel of the pixel differs by more than `tolerance` from the four that lie `step` bytes or `row` bytes away. */
function isCoherent(at: usize, step: i32, row: i32, tolerance: i32): bool {
  const around = i32x4(load<i32>(at - step), load<i32>(at + step), load<i32>(at - row), load<i32>(at + row));
  const pixel = v128.load32_splat(at);
  const apart = v128.or(i8x16.sub_sat_u(around, pixel), i8x16.sub_sat_u(pixel, around));
  return !v128.any_true(v128.and(i8x16.gt_u(apart, i8x16.splat(i8(tolerance))), i32x4.splat(0xffffff)));
}

function addTo(cell: usize, amounts: v128): void {
  v128.store(cell, f32x4.add(v128.load(cell), amounts));
}

/** Shares a pixel between the two cells on either side of it, as the entry of a table of axis positions says. */
function share(cell: usize, entry: usize, amounts: v128): void {
  const upper = f32x4.mul(amounts, v128.load32_splat(entry, 8));
  addTo(cell + load<i32>(entry), f32x4.sub(amounts, upper));
  addTo(cell + load<i32>(entry, 4), upper);
}

function shareTwice(cell: usize, outer: usize, inner: usize, amounts: v128): void {
  const upper = f32x4.mul(amounts, v128.load32_splat(outer, 8));
  share(cell + load<i32>(outer), inner, f32x4.sub(amounts, upper));
  share(cell + load<i32>(outer, 4), inner, upper);
}

/**
 * Fills three HSV histograms at once, one a lane, from every other pixel of every other row: all pixels, the centre
 * and the coherent pixels. `axes` holds, for each byte of hue, saturation and value in turn, the
 * offsets of the cells below and above it and the upper one's share.
 */
export function fillHistograms(
  rgb: usize,
  planes: usize,
  width: i32,
  height: i32,
  axes: usize,
  tolerance: i32,
  cells: usize,
): void {
  const count = width * height;
  for (let y = 2; y < height - 2; y += 2) {
    for (let x = 2; x < width - 2; x += 2) {
      const index = y * width + x;
      const central = abs(4 * x - 2 * width) < width && abs(4 * y - 2 * height) < height;
      const coherent = isCoherent(rgb + 3 * index, 6, 6 * width, tolerance);
      const amounts = f32x4(1, f32(central), f32(coherent), 0);
      const hue = axes + 12 * usize(load<u8>(planes + index));
      const saturation = axes + 12 * (256 + usize(load<u8>(planes + count + index)));
      const value = axes + 12 * (512 + usize(load<u8>(planes + 2 * count + index)));
      const upper = f32x4.mul(amounts, v128.load32_splat(value, 8));
      shareTwice(cells + load<i32>(value), saturation, hue, f32x4.sub(amounts, upper));
      shareTwice(cells + load<i32>(value, 4), saturation, hue, upper);
    }
  }
}
