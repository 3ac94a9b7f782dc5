// The two facts about a GIF that its decoder does not pass on.

const [EXTENSION, IMAGE] = [0x21, 0x2c];
const XMP_LABEL = '\xff\x0bXMP DataXMP';

const paletteBytes = (flags: number) => (flags & 0x80 ? 3 << ((flags & 7) + 1) : 0);

/** Many sound GIFs lack the byte that ends the file, so only a block that is left open counts as a cut. */
export function readGifBlocks(bytes: Buffer): { xmp?: Buffer; isCut: boolean } {
  let xmp: Buffer | undefined;
  let at = 13 + paletteBytes(bytes[10]);
  while (bytes[at] === EXTENSION || bytes[at] === IMAGE) {
    const start = at;
    at += bytes[at] === IMAGE ? 11 + paletteBytes(bytes[at + 9]) : 2;
    while (at < bytes.length && bytes[at] !== 0) at += 1 + bytes[at];
    if (at++ >= bytes.length) return { xmp, isCut: true };
    // XMP lies there as plain text, with a trailer that leads the steps above to its end.
    if (bytes.toString('latin1', start + 1, start + 1 + XMP_LABEL.length) === XMP_LABEL)
      xmp = bytes.subarray(start, at);
  }
  return { xmp, isCut: false };
}
