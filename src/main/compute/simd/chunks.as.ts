// The memory of a vector store holds chunks of 4,096 photos. Each has its codes, and then its rows.

let firstChunk: usize = 0;
let codeBytes = 0;
/** Features in a row, padded to a multiple of 8. */
export let length = 0;
export let wide = false;

export function configure(chunks: usize, paddedLength: i32, bytesPerValue: i32, codeBytesPerRow: i32): void {
  firstChunk = chunks;
  length = paddedLength;
  wide = bytesPerValue === 2;
  codeBytes = codeBytesPerRow;
}

export function rowBytes(): i32 {
  return wide ? 2 * length : length;
}

function chunkOf(slot: i32): usize {
  return firstChunk + (slot >> 12) * 4096 * (codeBytes + rowBytes());
}

/** Codes lie in blocks of photos, feature by feature. This is the block that begins with `slot`. */
export function codesAt(slot: i32): usize {
  return chunkOf(slot) + (slot & 4095) * codeBytes;
}

export function rowAt(slot: i32): usize {
  return chunkOf(slot) + 4096 * codeBytes + (slot & 4095) * rowBytes();
}
