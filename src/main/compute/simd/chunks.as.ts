// The memory of a vector store holds chunks of 4,096 photos. Each has its codes, in blocks of 32 photos, then its rows.
// A block has 16 bytes for each feature: the cells of 16 photos in the low halves, and of 16 more in the high halves.

let firstChunk: usize = 0;
/** Features in a row, padded to a multiple of 8. */
export let length = 0;
export let wide = false;

export function configure(chunks: usize, paddedLength: i32, bytesPerValue: i32): void {
  firstChunk = chunks;
  length = paddedLength;
  wide = bytesPerValue === 2;
}

export function rowBytes(): i32 {
  return wide ? 2 * length : length;
}

export function blockAt(block: i32): usize {
  return firstChunk + (block >> 7) * (2048 * length + 4096 * rowBytes()) + (block & 127) * 16 * length;
}

export function rowAt(slot: i32): usize {
  return blockAt((slot >> 12) << 7) + 2048 * length + (slot & 4095) * rowBytes();
}
