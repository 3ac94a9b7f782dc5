// What a file holds besides the pixels that are compared, and whether a camera wrote it.
import ExifReader from 'exifreader';
import type { FileType } from '../../../shared/contract/browse.ts';
import { captureTimeOf } from '../../../shared/metadata.ts';
import { isDamaged } from '../../media/damage.ts';
import { MARKER, readJpegHeader } from '../../media/formats/jpegHeader.ts';
import type { PhotoFile } from '../../media/photoFile.ts';
import type { OpenedImage } from '../../media/picture.ts';
import { load } from '../../media/pipeline.ts';
import { hasAttachment, hasSeveralPictures } from './frames.ts';
import { type IndexedFile, withIndexedPicture } from './indexedFile.ts';

export interface Contents {
  /** In a way that indexing may not have seen. */
  isDamaged: boolean;
  isCameraOriginal: boolean;
  /** More frames or pages, layers, a second picture or a video. */
  hasMorePictures: boolean;
  isTransparent: boolean;
  /** More than eight bits a channel. */
  isDeep: boolean;
}

/** Of the four Huffman tables in the JPEG standard. A camera writes them as they are, where most programs make their own. */
const STANDARD_TABLES_BYTES = 416;
const EDITORS = /photoshop|lightroom|gimp|darktable|rawtherapee|capture one|affinity|pixelmator|picasa|snapseed|paint/i;
const READ_BY_SHARP: FileType[] = ['png', 'webp', 'gif', 'tiff', 'avif', 'heic'];
/** The alpha channel is looked at no larger than this. */
const ALPHA_SIDE = 2048;

function isCameraJpeg(bytes: Buffer): boolean {
  const header = readJpegHeader(bytes);
  if (!header || Buffer.concat(header.segments.get(MARKER.huffman) ?? []).length !== STANDARD_TABLES_BYTES)
    return false;
  const { exif } = ExifReader.load(bytes, { expanded: true, includeTags: { exif: true } });
  const { width, height } = header.size;
  return (
    Number(exif?.PixelXDimension?.value) * Number(exif?.PixelYDimension?.value) === width * height &&
    !EDITORS.test(exif?.Software?.description ?? '')
  );
}

function isCameraOriginal({ metadata }: OpenedImage, { bytes }: PhotoFile, type: FileType): boolean {
  if (type === 'raw') return true;
  if (metadata.camera === null || captureTimeOf(metadata) === null) return false;
  return type === 'heic' || (type === 'jpeg' && isCameraJpeg(bytes));
}

async function channelsOf({ path }: PhotoFile, type: FileType): Promise<Pick<Contents, 'isTransparent' | 'isDeep'>> {
  // A JPEG XL cannot be looked into here, so it is taken to hold more than can be compared.
  if (!READ_BY_SHARP.includes(type)) return { isTransparent: false, isDeep: type === 'jxl' };
  const { hasAlpha, bitsPerSample = 8 } = await load(path).metadata();
  const isDeep = bitsPerSample > 8;
  if (!hasAlpha || type === 'heic') return { isTransparent: hasAlpha, isDeep };
  const alpha = await load(path)
    .resize(ALPHA_SIDE, ALPHA_SIDE, { fit: 'inside', withoutEnlargement: true })
    .extractChannel('alpha')
    .raw({ depth: 'uchar' })
    .toBuffer();
  return { isTransparent: alpha.some((level) => level < 254), isDeep };
}

export function contentsOf(indexed: IndexedFile): Promise<Contents> {
  return withIndexedPicture(indexed, async (picture, file, type) => ({
    isDamaged: type === 'jpeg' && (await isDamaged(picture)),
    isCameraOriginal: isCameraOriginal(picture, file, type),
    hasMorePictures: READ_BY_SHARP.includes(type)
      ? await hasSeveralPictures(file.path)
      : type === 'psd' || (type === 'jpeg' && (!file.isWhole || hasAttachment(file.bytes))),
    ...(await channelsOf(file, type)),
  }));
}
