// Converts 8-bit YCbCr 4:2:0 to RGB, sixteen pixels at a time, in 16-bit lanes with six bits of fraction.

let black: v128 = i16x8.splat(0);
let extraGain: v128 = i16x8.splat(0);
let redOfCr: v128 = i16x8.splat(0);
let greenOfCb: v128 = i16x8.splat(0);
let greenOfCr: v128 = i16x8.splat(0);
let blueOfCb: v128 = i16x8.splat(0);

function q15(value: f64): v128 {
  return i16x8.splat(<i16>Math.round(value * 32768));
}

/** `kr` and `kb` are the shares of red and blue in luma, as in ITU-T H.273. */
export function setMatrix(kr: f64, kb: f64, isFullRange: bool): void {
  black = i16x8.splat(isFullRange ? 0 : 16 << 6);
  extraGain = q15(isFullRange ? 0 : 255.0 / 219 - 1);
  // Chroma is loaded with eight bits of fraction, so a quarter of each factor leaves six.
  const gain: f64 = (isFullRange ? 1.0 : 255.0 / 224) / 4;
  redOfCr = q15(2 * (1 - kr) * gain);
  blueOfCb = q15(2 * (1 - kb) * gain);
  greenOfCr = q15((-2 * kr * (1 - kr) * gain) / (1 - kr - kb));
  greenOfCb = q15((-2 * kb * (1 - kb) * gain) / (1 - kr - kb));
}

/** With the half that makes the last shift round. */
function levelled(luma: v128): v128 {
  const lifted = i16x8.sub(luma, black);
  return i16x8.add(i16x8.add(lifted, i16x8.q15mulr_sat_s(lifted, extraGain)), i16x8.splat(32));
}

function chromaAt(address: usize): v128 {
  return v128.xor(i16x8.shl(v128.load8x8_u(address), 8), i16x8.splat(-32768));
}

function channel(luma: v128, chroma: v128): v128 {
  return i16x8.shr_s(i16x8.add_sat_s(luma, chroma), 6);
}

// biome-ignore format: the indices read as pixels
function storePixels(target: usize, y0: v128, y1: v128, cb0: v128, cb1: v128, cr0: v128, cr1: v128): void {
  const r = i8x16.narrow_i16x8_u(channel(y0, i16x8.q15mulr_sat_s(cr0, redOfCr)), channel(y1, i16x8.q15mulr_sat_s(cr1, redOfCr)));
  const g = i8x16.narrow_i16x8_u(channel(y0, greenOf(cb0, cr0)), channel(y1, greenOf(cb1, cr1)));
  const b = i8x16.narrow_i16x8_u(channel(y0, i16x8.q15mulr_sat_s(cb0, blueOfCb)), channel(y1, i16x8.q15mulr_sat_s(cb1, blueOfCb)));
  const first = i8x16.shuffle(r, g, 0,16,0, 1,17,0, 2,18,0, 3,19,0, 4,20,0, 5);
  const second = i8x16.shuffle(r, g, 21,0, 6,22,0, 7,23,0, 8,24,0, 9,25,0, 10,26);
  const third = i8x16.shuffle(r, g, 0, 11,27,0, 12,28,0, 13,29,0, 14,30,0, 15,31,0);
  v128.store(target, i8x16.shuffle(first, b, 0,1,16, 3,4,17, 6,7,18, 9,10,19, 12,13,20, 15));
  v128.store(target, i8x16.shuffle(second, b, 0,21, 2,3,22, 5,6,23, 8,9,24, 11,12,25, 14,15), 16);
  v128.store(target, i8x16.shuffle(third, b, 26, 1,2,27, 4,5,28, 7,8,29, 10,11,30, 13,14,31), 32);
}

function greenOf(cb: v128, cr: v128): v128 {
  return i16x8.add(i16x8.q15mulr_sat_s(cb, greenOfCb), i16x8.q15mulr_sat_s(cr, greenOfCr));
}

function lumaAt(address: usize): v128 {
  return levelled(i16x8.shl(v128.load8x8_u(address), 6));
}

function firstHalfDoubled(lanes: v128): v128 {
  return v128.shuffle<i16>(lanes, lanes, 0, 0, 1, 1, 2, 2, 3, 3);
}

function secondHalfDoubled(lanes: v128): v128 {
  return v128.shuffle<i16>(lanes, lanes, 4, 4, 5, 5, 6, 6, 7, 7);
}

/** Reads and writes whole runs of sixteen pixels, as does `convertRowHalved`. */
export function convertRow(luma: usize, cb: usize, cr: usize, target: usize, width: usize): void {
  for (let x: usize = 0; x < width; x += 16) {
    const blues = chromaAt(cb + (x >> 1));
    const reds = chromaAt(cr + (x >> 1));
    storePixels(
      target + 3 * x,
      lumaAt(luma + x),
      lumaAt(luma + x + 8),
      firstHalfDoubled(blues),
      secondHalfDoubled(blues),
      firstHalfDoubled(reds),
      secondHalfDoubled(reds),
    );
  }
}

function meanLumaAt(address: usize, stride: usize): v128 {
  const upper = i16x8.extadd_pairwise_i8x16_u(v128.load(address));
  return levelled(i16x8.shl(i16x8.add(upper, i16x8.extadd_pairwise_i8x16_u(v128.load(address + stride))), 4));
}

/** One pixel for each sample of chroma, with the mean of its four of luma. */
export function convertRowHalved(luma: usize, cb: usize, cr: usize, target: usize, width: usize, stride: usize): void {
  for (let x: usize = 0; x < width; x += 16) {
    storePixels(
      target + 3 * x,
      meanLumaAt(luma + 2 * x, stride),
      meanLumaAt(luma + 2 * x + 16, stride),
      chromaAt(cb + x),
      chromaAt(cb + x + 8),
      chromaAt(cr + x),
      chromaAt(cr + x + 8),
    );
  }
}
