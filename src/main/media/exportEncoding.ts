import type { Sharp } from 'sharp';
import { TesseraError } from '../../shared/errors.ts';
import { DEFAULT_EXPORT, type PictureFormat } from '../../shared/exporting.ts';
import type { Metadata } from '../../shared/metadata.ts';
import { type Disclosed, exifForExport, NOTHING_DISCLOSED, xmpForExport } from './metadata/exportTags.ts';
import { load, rasterOf, toPixels } from './pipeline.ts';

export interface ExportEncoding {
  format?: PictureFormat;
  quality?: number;
  disclosed?: Disclosed;
}

export const MAX_SIDES: Record<PictureFormat, number> = {
  jpeg: 65_500,
  webp: 16_383,
  avif: 16_384,
  png: Number.POSITIVE_INFINITY,
  tiff: Number.POSITIVE_INFINITY,
};

/** In pixels to the inch. At the default of one to the millimetre, layout programs make a photo metres wide. */
const PRINT_DENSITY = 300;
/** Above this, halving the colour's resolution would lose more than the quantisation does. */
const FULL_COLOUR_ABOVE = 90;
/** libvips drops, without an error, a packet that does not fit into one segment. */
const MAX_JPEG_XMP_BYTES = 60_000;

const ENCODERS: Record<PictureFormat, (image: Sharp, quality: number) => Sharp> = {
  jpeg: (image, quality) => image.jpeg({ quality, chromaSubsampling: quality > FULL_COLOUR_ABOVE ? '4:4:4' : '4:2:0' }),
  webp: (image, quality) => image.webp({ quality, smartSubsample: true }),
  // The default effort takes many times as long.
  avif: (image, quality) => image.avif({ quality, effort: 1 }),
  png: (image) => image.png(),
  tiff: (image) => image.tiff({ compression: 'lzw' }),
};

/** In sRGB, with the date, camera, texts and credits of `metadata`. */
export async function encodeForExport(image: Sharp, metadata: Metadata, encoding: ExportEncoding): Promise<Buffer> {
  const { format = 'jpeg', quality = DEFAULT_EXPORT.quality, disclosed = NOTHING_DISCLOSED } = encoding;
  // libvips writes no EXIF into a TIFF.
  const xmp = xmpForExport(metadata, disclosed, { withExif: format === 'tiff' });
  if (format === 'jpeg' && Buffer.byteLength(xmp) > MAX_JPEG_XMP_BYTES)
    throw new TesseraError('too-large', 'Its caption and keywords are more than a JPEG holds. Choose another format.');
  // By way of bare pixels, or sharp would carry the original's orientation over to a picture that is now upright.
  const tagged = load(rasterOf(await toPixels(image)))
    .withIccProfile('srgb')
    .withDensity(PRINT_DENSITY)
    .withExif(exifForExport(metadata, disclosed))
    .withXmp(xmp);
  return ENCODERS[format](tagged, quality).toBuffer();
}
