import { codedChecksumOf } from '../codedChecksum.ts';
import { readExif } from '../metadata/exif.ts';
import type { Tags } from '../metadata/tags.ts';
import type { PhotoFile } from '../photoFile.ts';
import type { OpenedImage, PixelSource } from '../picture.ts';
import { adobeRgbProfile, unlessSrgb } from '../profiles.ts';
import { chromiumShows } from '../shownAsItIs.ts';
import { MAX_PIXELS, refuseIfLarger, refuseIfTooShort, turned } from '../size.ts';
import { withMotion } from './embeddedMovie.ts';
import { decodeEighth } from './jpegEighth.ts';
import {
  END_OF_IMAGE,
  iccProfileOf,
  type JpegHeader,
  MARKER,
  MAX_JPEG_PIXELS_PER_BYTE,
  readJpegHeader,
} from './jpegHeader.ts';
import { jpegMetadata, xmpPacketsOf } from './jpegMetadata.ts';
import { previewOf } from './jpegPreview.ts';

/** Decoding a preview costs as much as stepping over so many times its bytes for an eighth of the picture. */
const PREVIEW_COST = 8;

function profileOf(header: JpegHeader, tags: Tags): PixelSource['profile'] {
  const embedded = iccProfileOf(header);
  if (header.components.length === 4 || (header.components.length === 1 && embedded)) return 'embedded';
  return unlessSrgb(embedded ?? (tags.isAdobeRgb ? adobeRgbProfile() : undefined));
}

/** Also serves the JPEGs inside a RAW file, with that file's tags. */
export function jpegSource(input: Buffer | string, header: JpegHeader, tags: Tags, scale: number): PixelSource {
  const { orientation } = tags;
  const profile = profileOf(header, tags);
  const eighth = scale <= 1 / 8 && typeof input !== 'string' ? decodeEighth(input, header) : undefined;
  if (typeof eighth === 'object')
    return { input: eighth, size: { width: eighth.width, height: eighth.height }, orientation, profile };
  // sharp misses libjpeg's warning where the data runs out in the last rows.
  return { input, size: header.size, orientation, profile, isJpeg: true, damaged: eighth === 'damaged' };
}

function checksumOf(bytes: Buffer, header: JpegHeader, tags: Tags): number {
  const { size, components, scanStart, segments } = header;
  const end = bytes.indexOf(END_OF_IMAGE, scanStart);
  return codedChecksumOf([
    JSON.stringify([size, components, tags.orientation]),
    profileOf(header, tags),
    ...[MARKER.quantisers, MARKER.huffman].flatMap((marker) => segments.get(marker) ?? []),
    bytes.subarray(scanStart, end < 0 ? undefined : end),
  ]);
}

export async function openJpeg({ path, bytes, isWhole, length }: PhotoFile): Promise<OpenedImage> {
  const header = readJpegHeader(bytes);
  if (!header) throw new Error('No frame header');
  refuseIfLarger(header.size, MAX_PIXELS);
  refuseIfTooShort(header.size, length - header.scanStart, MAX_JPEG_PIXELS_PER_BYTE);
  const tags = await readExif(bytes);
  const previewSource = (scale: number, maxBytes = length): PixelSource | undefined => {
    const preview = isWhole && previewOf(bytes, header, scale * header.size.width, maxBytes);
    // A preview does not say whether it shares a wider gamut with the picture.
    if (!preview || profileOf(header, tags) !== 'srgb') return undefined;
    return { ...jpegSource(preview.bytes, preview.header, tags, 1), isJpegPreview: true };
  };
  return {
    size: turned(header.size, tags.orientation),
    metadata: withMotion(await jpegMetadata(path, header, tags), bytes, xmpPacketsOf(header)[0]),
    mimeType: chromiumShows(header, tags) ? 'image/jpeg' : undefined,
    codedChecksum: isWhole ? () => checksumOf(bytes, header, tags) : undefined,
    jpegPreview: previewSource,
    source: (scale, { jpegPreview } = {}) =>
      (jpegPreview && previewSource(scale, scale <= 1 / 8 ? length / PREVIEW_COST : length)) ||
      jpegSource(isWhole ? bytes : path, header, tags, scale),
  };
}
