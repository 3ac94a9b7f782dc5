// Makes and searches palettes: see palettes.ts. A block has one vector for each bin, with a bit for each of 128 photos.

const PLANE: usize = 256;
const BLOCK: usize = 512 * 16;
/** A byte for each bin and each of 16 photos. Writing bytes is faster than setting bits, which must read them first. */
const marks = memory.data(512 * 16, 16);

/** Writes the block of 128 mosaics. `places` has, for each channel and value, 16 bits of its bin's place in a block. */
export function encode(mosaics: usize, places: usize, block: usize): void {
  for (let part = block; part < block + 16; part += 2) {
    for (let photo = marks; photo < marks + 16; photo++, mosaics += 3 * PLANE) {
      for (let cell = mosaics; cell < mosaics + PLANE; cell++) {
        const luma: usize = load<u16>(places + 2 * usize(load<u8>(cell)));
        const blueness: usize = load<u16>(places + 2 * usize(load<u8>(cell, PLANE)), 512);
        const redness: usize = load<u16>(places + 2 * usize(load<u8>(cell, 2 * PLANE)), 1024);
        store<u8>(photo + luma + blueness + redness, 255);
      }
    }
    for (let bin: usize = 0; bin < BLOCK; bin += 16) {
      store<u16>(part + bin, i8x16.bitmask(v128.load(marks + bin)));
      v128.store(marks + bin, i8x16.splat(0));
    }
  }
}

/**
 * Sets a bit in `found` for each photo that has some bin of every colour. A colour is the places of its bins and then
 * -1, as 32 bits each.
 */
export function markHaving(blocks: usize, count: i32, colours: usize, end: usize, found: usize): void {
  for (let block = blocks; block < blocks + count * BLOCK; block += BLOCK, found += 16) {
    let left = v128.not(v128.load(found));
    for (let at = colours; at < end && v128.any_true(left); at += 4) {
      let having = i8x16.splat(0);
      for (; load<i32>(at) >= 0; at += 4) having = v128.or(having, v128.load(block + load<usize>(at)));
      left = v128.and(left, having);
    }
    v128.store(found, v128.or(left, v128.load(found)));
  }
}
