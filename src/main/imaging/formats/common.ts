// The formats that sharp reads by itself: PNG, WebP, GIF, TIFF and AVIF.
import type { Metadata as Header } from 'sharp';
import { readExif } from '../metadata/exif.ts';
import { metadataOf } from '../metadata/tags.ts';
import type { PhotoFile } from '../photoFile.ts';
import type { Picture, Source } from '../picture.ts';
import { load } from '../pipeline.ts';
import { isSrgb } from '../profiles.ts';
import { MOST_PIXELS, refuseIfLarger, turned } from '../size.ts';
import { namedProfile } from './heifBoxes.ts';

const MIME_TYPES: Record<string, string> = {
  png: 'image/png',
  webp: 'image/webp',
  gif: 'image/gif',
  heif: 'image/avif',
};

/** sharp reads the header of a HEIC too, though it cannot decode one. */
export async function readHeader(file: PhotoFile) {
  const input = file.isWhole ? file.bytes : file.path;
  const header = await load(input, { failOn: 'none', limitInputPixels: false }).metadata();
  const size = { width: header.width, height: header.height };
  refuseIfLarger(size, MOST_PIXELS);
  // A very large TIFF keeps its tags at its end.
  const tags = file.isWhole
    ? await readExif(file.bytes)
    : await (await import('../metadata/exiftool.ts')).readWithExifTool(file.path);
  return { input, header, size, metadata: metadataOf(tags, header.xmp) };
}

function profileOf({ icc, format, space }: Header, bytes: Buffer): Source['profile'] {
  if (icc) return space === 'srgb' && isSrgb(icc) ? 'srgb' : 'embedded';
  return (format === 'heif' && namedProfile(bytes)) || 'embedded';
}

export async function openCommon(file: PhotoFile): Promise<Picture> {
  const { input, header, size, metadata } = await readHeader(file);
  const { orientation = 1, pages = 1 } = header;
  // A transparent picture is shown on white, as in its thumbnail. An animation is worth more than that.
  const isShown = orientation === 1 && (!header.hasAlpha || pages > 1);
  return {
    size: turned(size, orientation),
    metadata,
    mimeType: isShown ? MIME_TYPES[header.format] : undefined,
    async source() {
      // sharp fails on 8-bit Lab, and turns floating-point grey black.
      if (header.space === 'lab' || (header.depth === 'float' && header.channels < 3)) {
        return (await (await import('./magick.ts')).decodeWithMagick(file)).source;
      }
      return { input, size, orientation, profile: profileOf(header, file.bytes) };
    },
  };
}
