// Which JPEGs the viewer gets untouched. The engine imports this file, so it loads no decoder.
import { open } from 'node:fs/promises';
import { iccProfileOf, isOrdinary, type JpegHeader, readJpegHeader } from './formats/jpegHeader.ts';
import { readExif } from './metadata/exif.ts';
import type { Tags } from './metadata/tags.ts';
import { areaOf } from './size.ts';

/** Chromium holds four bytes for each pixel that it shows: half a gigabyte at this size. */
export const MAX_PIXELS_SHOWN = 128_000_000;
/** Holds a camera's headers. A file with longer ones is left to a worker. */
const HEADER_BYTES = 512 << 10;

/** Chromium converts CMYK without its profile, and does not know how cameras flag Adobe RGB. */
export function chromiumShows(header: JpegHeader, tags: Tags): boolean {
  return isOrdinary(header) && header.components.length < 4 && !(tags.isAdobeRgb && !iccProfileOf(header));
}

/** From the headers alone, so that the viewer need not wait for a worker to start. */
export async function isJpegShownAsItIs(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(HEADER_BYTES)).finally(() => file.close());
  const bytes = buffer.subarray(0, bytesRead);
  const header = bytes[0] === 0xff && bytes[1] === 0xd8 ? readJpegHeader(bytes) : undefined;
  return (
    header !== undefined && areaOf(header.size) <= MAX_PIXELS_SHOWN && chromiumShows(header, await readExif(bytes))
  );
}
