// Writes the parts of files that sharp cannot.
import { crc32 } from 'node:zlib';
import { ImageMagick } from '@imagemagick/magick-wasm';
import '../../src/main/media/formats/magick.ts';

export const convert = async (image, format, change = (picture) => picture): Promise<Buffer> =>
  ImageMagick.read(await image.png().toBuffer(), (picture) =>
    change(picture).write(format, (data) => Buffer.from(data)),
  );

export function withSegment(jpeg: Buffer, marker: number, ...parts: (string | Buffer)[]) {
  const contents = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const head = Buffer.of(0xff, marker, (contents.length + 2) >> 8, (contents.length + 2) & 255);
  return Buffer.concat([jpeg.subarray(0, 2), head, contents, jpeg.subarray(2)]);
}

/** Puts the chunk last, after the pixels. */
export function withChunk(png: Buffer, type: string, ...parts: (string | Buffer)[]) {
  const chunk = Buffer.concat([Buffer.alloc(4), ...[type, ...parts].map((part) => Buffer.from(part)), Buffer.alloc(4)]);
  chunk.writeUInt32BE(chunk.length - 12);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return Buffer.concat([png.subarray(0, -12), chunk, png.subarray(-12)]);
}
