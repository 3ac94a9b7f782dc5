// Decodes a baseline JPEG (ITU-T T.81) at one eighth of its size. A block's DC coefficient is its mean, so the
// 63 AC coefficients, which are nearly all of the file, are only stepped over, several in one table look-up.

const WINDOW = 12;
/** A Huffman table is two arrays of u16 entries: one by the next WINDOW bits, then one by the next 16. */
const FULL: usize = 2 << WINDOW;
const END_OF_BLOCK = 0x80;
const ONE_AT_A_TIME = 0x7f;
const MAX_BLOCKS = 10;

export const TABLE_BYTES: usize = FULL + (2 << 16);
/** Room for one damaged unit to read past the end of its data: 64 codes of 32 bits in each block. */
export const SLACK_BYTES: usize = 4096;

export const DONE = 0;
/** A code is invalid, or the data ends early. */
export const LOST_PIXELS = 1;
/** Data is left over, which some cameras' padding also causes, or no marker follows. */
const ODD_END = 2;

/** For each block of a unit, four i32: its component, DC table, AC table and DC quantiser. */
const blocks = memory.data(MAX_BLOCKS * 16, 16);
const means = memory.data(MAX_BLOCKS * 4, 4);
const predictions = memory.data(3 * 4, 4);
const codeLengths = memory.data(1 << WINDOW);

let blockCount = 0;
let across = 0;
let down = 0;
let width = 0;
let height = 0;
let rgb: usize = 0;
let scan: usize = 0;

/** The low byte is the bits that a symbol takes. The high byte is a DC's size, or how far an AC advances. */
function entryOf(symbol: i32, codeLength: i32, isAc: bool): i32 {
  const size = symbol & 15;
  const run = symbol >> 4;
  const advance = size === 0 && run !== 15 ? END_OF_BLOCK : run + 1;
  return (codeLength + size) | ((isAc ? advance : size) << 8);
}

/** The sum of the entries of the first `maxSymbols` symbols whose codes lie whole in the window. */
function joinedEntry(table: usize, window: i32, maxSymbols: i32): i32 {
  let joined = 0;
  for (let count = 0; count < maxSymbols && joined < 48 << 8; count++) {
    const used = joined & 0xff;
    const rest = (window << used) & ((1 << WINDOW) - 1);
    if (used + <i32>load<u8>(codeLengths + rest) > WINDOW) break;
    joined += load<u16>(table + (rest << (17 - WINDOW)), FULL);
  }
  return joined === 0 ? ONE_AT_A_TIME << 8 : joined;
}

/** `definition` is a DHT segment's 16 counts and then its symbols. Gives false if they are not a prefix code. */
export function buildTable(definition: usize, table: usize, isAc: bool): bool {
  memory.fill(codeLengths, 0xff, 1 << WINDOW);
  let symbols = definition + 16;
  let code = 0;
  for (let length = 1; length <= 16; length++) {
    const span = 1 << (16 - length);
    for (let count = <i32>load<u8>(definition + length - 1); count > 0; count--) {
      if (code + span > 1 << 16) return false;
      const entry = entryOf(load<u8>(symbols++), length, isAc);
      memory.fill(codeLengths + (code >> (16 - WINDOW)), <u8>length, span >> (16 - WINDOW));
      for (const end = code + span; code < end; code++) store<u16>(table + (code << 1), entry, FULL);
    }
  }
  memory.fill(table + FULL + (code << 1), 0, ((1 << 16) - code) << 1);
  for (let window = 0; window < 1 << WINDOW; window++) {
    store<u16>(table + (window << 1), joinedEntry(table, window, isAc ? WINDOW : 1));
  }
  return true;
}

/** A unit holds `lumaAcross` by `lumaDown` blocks of luma, then one of each chroma. */
export function begin(lumaAcross: i32, lumaDown: i32, outputWidth: i32, outputHeight: i32, output: usize): usize {
  across = lumaAcross;
  down = lumaDown;
  blockCount = across * down + 2;
  width = outputWidth;
  height = outputHeight;
  rgb = output;
  return blocks;
}

/**
 * Copies the data up to the next marker without its stuffed zeros, downwards from `top`, and gives its length.
 * WebAssembly has no byte swap: reversed, the data comes out of a plain load with its first bit highest.
 */
function unstuff(end: usize, top: usize): usize {
  let from = scan;
  let to = top;
  while (from < end) {
    const chunk = v128.load(from);
    v128.store(to - 16, i8x16.shuffle(chunk, chunk, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0));
    const ffBytes = i8x16.bitmask(i8x16.eq(chunk, i8x16.splat(-1)));
    if (ffBytes === 0) {
      from += 16;
      to -= 16;
      continue;
    }
    from += ctz(ffBytes);
    to -= ctz(ffBytes);
    if (load<u8>(from, 1) !== 0) break;
    from += 2;
    to -= 1;
  }
  scan = from;
  return top - to;
}

/** JFIF's conversion from YCbCr, in 16-bit fixed point. A DC coefficient is eight times its block's mean. */
function paint(left: i32, top: i32): void {
  const cb = i32x4.mul(v128.load32_splat(means + (blockCount - 2) * 4), i32x4(0, -2819, 14516, 0));
  const cr = i32x4.mul(v128.load32_splat(means + (blockCount - 1) * 4), i32x4(11485, -5850, 0, 0));
  const chroma = i32x4.add(i32x4.add(cb, cr), i32x4.splat(1028 << 13));
  const columns = min(across, width - left);
  for (let row = 0; row < min(down, height - top); row++) {
    let pixel = rgb + ((top + row) * width + left) * 3;
    for (let column = 0; column < columns; column++, pixel += 3) {
      const luma = i32x4.shl(v128.load32_splat(means + (row * across + column) * 4), 13);
      const levels = i32x4.shr_s(i32x4.add(luma, chroma), 16);
      const words = i16x8.narrow_i32x4_s(levels, levels);
      const bytes = i8x16.narrow_i16x8_u(words, words);
      v128.store16_lane(pixel, bytes, 0);
      v128.store8_lane(pixel, bytes, 2, 2);
    }
  }
}

/** Reads one unit into `means`, starting `position` bits below `top`. Gives the new position, or -1. */
function readUnit(top: usize, position: i32): i32 {
  let next = top - 8 - (position >>> 3);
  let bits = load<u64>(next) << (position & 7);
  let held = 56 - (position & 7);
  next -= 7;
  for (let index = 0; index < blockCount; index++) {
    const block = blocks + (index << 4);
    const dcTable = load<u32>(block, 4);
    const acTable = load<u32>(block, 8);

    let entry = <i32>load<u16>(dcTable + ((<u32>(bits >>> (64 - WINDOW))) << 1));
    if (entry === ONE_AT_A_TIME << 8) entry = load<u16>(dcTable + ((<u32>(bits >>> 48)) << 1), FULL);
    if (entry === 0) return -1;
    bits |= load<u64>(next) >>> held;
    next -= (63 - held) >>> 3;
    held = (held | 56) - (entry & 0xff);
    const range = (1 << (entry >> 8)) - 1;
    const value = <i32>(bits >>> (64 - (entry & 0xff))) & range;
    const prediction = predictions + (load<i32>(block) << 2);
    const dc = load<i32>(prediction) + value - (range & ((2 * value - range) >> 31));
    store<i32>(prediction, dc);
    store<i32>(means + (index << 2), dc * load<i32>(block, 12));
    bits <<= entry;

    for (let coefficient = 1; coefficient < 64; coefficient += entry >> 8) {
      // At least 25 bits are always held, so the look-up need not wait for the refill.
      entry = load<u16>(acTable + ((<u32>(bits >>> (64 - WINDOW))) << 1));
      // A block that is full ends without an end-of-block code, so near its end a joined entry could run into the next.
      if (coefficient + ((entry >> 8) & ONE_AT_A_TIME) > 63) {
        entry = load<u16>(acTable + ((<u32>(bits >>> 48)) << 1), FULL);
        if (entry === 0) return -1;
      }
      bits |= load<u64>(next) >>> held;
      next -= (63 - held) >>> 3;
      held = (held | 56) - (entry & 0xff);
      bits <<= entry;
    }
  }
  return ((<i32>(top - 8 - next)) << 3) - held;
}

/**
 * Paints the scan that lies from `start` to `end`, where a marker must follow. It is `DONE` only if each restart
 * interval's data ends with its last unit: damage is left to a decoder that can recover from it.
 */
export function decode(start: usize, end: usize, top: usize, unitsAcross: i32, units: i32, interval: i32): i32 {
  scan = start;
  for (let first = 0; first < units; first += interval) {
    const length = (<i32>unstuff(end, top)) << 3;
    memory.fill(predictions, 0, 3 * 4);
    let position = 0;
    for (let unit = first; unit < min(first + interval, units); unit++) {
      position = readUnit(top, position);
      if (position < 0 || position > length) return LOST_PIXELS;
      paint((unit % unitsAcross) * across, (unit / unitsAcross) * down);
    }
    if (length - position > 64 || scan >= end) return ODD_END;
    while (load<u8>(scan, 1) === 0xff) scan++;
    scan += 2;
  }
  return DONE;
}
