import sharp from 'sharp';
import { drawScene } from '../support/pictures.ts';

/** Where the index's offsets count from. */
const INDEX_AT = 10;

/** As a camera writes it, with a Multi-Picture index. `edit` changes the picture once that is made. */
export function jpegWithPreview(
  picture: Buffer,
  preview: Buffer,
  { type = 0x010002, edit = (bytes: Buffer) => bytes } = {},
): Buffer {
  const segment = Buffer.alloc(66);
  segment.write('ffe200404d5046004d4d002a000000080001b0020007000000200000001a', 'hex');
  segment.writeUInt32BE(type, 50);
  segment.writeUInt32BE(preview.length, 54);
  segment.writeUInt32BE(segment.length + picture.length - INDEX_AT, 58);
  return Buffer.concat([picture.subarray(0, 2), segment, edit(picture).subarray(2), preview]);
}

/** A dated photo's file with and without its preview. They differ in nothing else. */
export async function cameraFiles({ seed = 1, second = '00' } = {}) {
  const bare = await drawScene({ seed, width: 1600, height: 1200 })
    .withExif({ IFD2: { DateTimeOriginal: `2024:06:01 14:03:${second}` } })
    .jpeg({ quality: 100, chromaSubsampling: '4:4:4' })
    .toBuffer();
  const preview = await sharp(bare).resize(640).jpeg({ quality: 70 }).toBuffer();
  return { bare, preview, whole: jpegWithPreview(bare, preview) };
}

/** One bit of its first Huffman table is flipped, and no decoder reads it. */
export function withBrokenTable(jpeg: Buffer): Buffer {
  const broken = Buffer.from(jpeg);
  broken[broken.indexOf('ffc4', 0, 'hex') + 8] ^= 0x40;
  return broken;
}

/** As when a recovery tool takes a stretch from the wrong place. No marker gives it away. */
export const withForeignData = (jpeg: Buffer) => Buffer.from(jpeg).fill(0xfe, jpeg.length >> 1, jpeg.length - 2);
