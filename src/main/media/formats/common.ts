// The formats that sharp reads by itself: PNG, WebP, GIF, TIFF and AVIF.
import type { Metadata as Header } from 'sharp';
import { readExif } from '../metadata/exif.ts';
import { metadataOf } from '../metadata/tags.ts';
import type { PhotoFile } from '../photoFile.ts';
import type { OpenedImage, PixelSource, Raster } from '../picture.ts';
import { load } from '../pipeline.ts';
import { isSrgb } from '../profiles.ts';
import { areaOf, MAX_PIXELS, MAX_PIXELS_KEPT, refuseIfLarger, refuseIfTooShort, turned } from '../size.ts';
import { readGifBlocks } from './gifBlocks.ts';
import { isCutShort } from './heifBoxes.ts';
import { orientationOfProperties, profileOfItem, readHeif } from './heifItems.ts';

const MIME_TYPES: Record<string, string> = {
  png: 'image/png',
  webp: 'image/webp',
  gif: 'image/gif',
  heif: 'image/avif',
};

/** The most that a format's compression can pack: Deflate 1,032 bytes into one, and LZW 4,096 pixels into 12 bits. */
function maxPixelsPerByte({ format, isPalette, channels, bitsPerSample = 8 }: Header): number | undefined {
  if (format === 'png') return (1032 * 8) / (bitsPerSample * (isPalette || channels < 3 ? 1 : 3));
  return format === 'gif' ? 4096 / 1.5 : undefined;
}

/** sharp stops at a PNG's pixels, and some programs put their XMP after them. */
function latePngXmp(bytes: Buffer): Buffer | undefined {
  const at = bytes.lastIndexOf('iTXtXML:com.adobe.xmp');
  return at < 0 ? undefined : bytes.subarray(at + 4, at + 4 + bytes.readUInt32BE(at - 4));
}

/** sharp reads the header of a HEIC too, though it cannot decode one. */
export async function readHeader(file: PhotoFile) {
  const input = file.isWhole ? file.bytes : file.path;
  const header = await load(input, { failOn: 'none', limitInputPixels: false }).metadata();
  const size = { width: header.width, height: header.height };
  refuseIfLarger(size, MAX_PIXELS);
  refuseIfTooShort(size, file.length, maxPixelsPerByte(header));
  // A very large TIFF keeps its tags at its end.
  const tags = file.isWhole
    ? await readExif(file.bytes)
    : await (await import('../metadata/exiftool.ts')).readWithExifTool(file.path);
  const isHeif = header.format === 'heif';
  const gif = header.format === 'gif' ? readGifBlocks(file.bytes) : undefined;
  const xmp = header.xmp ?? (header.format === 'png' ? latePngXmp(file.bytes) : gif?.xmp);
  // In HEIF the container's orientation counts, and EXIF only repeats it.
  const own = isHeif
    ? orientationOfProperties(readHeif(file.bytes).primary?.properties)
    : (header.orientation ?? tags.orientation);
  return {
    input,
    header,
    size,
    /** What is left to apply to the decoded pixels. */
    orientation: isHeif ? 1 : own,
    metadata: metadataOf({ ...tags, orientation: own }, [xmp]),
    isCut: isHeif ? isCutShort(file) : file.isWhole && gif?.isCut === true,
  };
}

function profileOf({ icc, format, space }: Header, bytes: Buffer): PixelSource['profile'] {
  if (icc) return space === 'srgb' && isSrgb(icc) ? 'srgb' : 'embedded';
  return (format === 'heif' && profileOfItem(readHeif(bytes).primary)) || 'embedded';
}

/** Whether reducing its decoded pixels gives exactly what reducing the file does. A WebP is reduced as it decodes. */
const mayBeKept = (header: Header) =>
  header.format !== 'webp' &&
  header.space === 'srgb' &&
  header.channels <= 4 &&
  header.depth === 'uchar' &&
  areaOf(header) <= MAX_PIXELS_KEPT;

async function decodeWhole(input: Buffer | string): Promise<Raster> {
  const image = load(input, { failOn: 'error', ignoreIcc: true });
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data, channels: info.channels === 4 ? 4 : 3 };
}

export async function openCommon(file: PhotoFile): Promise<OpenedImage> {
  const { input, header, size, orientation, metadata, isCut } = await readHeader(file);
  const { pages = 1 } = header;
  // A transparent picture is shown on white, as in its thumbnail. An animation is worth more than that.
  const isShown = orientation === 1 && (!header.hasAlpha || pages > 1);
  let kept: Raster | undefined;
  return {
    size: turned(size, orientation),
    metadata,
    damaged: isCut,
    mimeType: isShown ? MIME_TYPES[header.format] : undefined,
    async source(_, { keepsPixels } = {}) {
      // sharp fails on 8-bit Lab, and turns floating-point grey black.
      if (header.space === 'lab' || (header.depth === 'float' && header.channels < 3)) {
        return (await (await import('./magick.ts')).decodeWithMagick(file)).source;
      }
      const profile = profileOf(header, file.bytes);
      const needsProfile = header.icc && profile === 'embedded';
      // A damaged file is left to `develop`.
      if (keepsPixels && !needsProfile && mayBeKept(header)) kept ??= await decodeWhole(input).catch(() => undefined);
      return { input: kept ?? input, size, orientation, profile };
    },
  };
}
