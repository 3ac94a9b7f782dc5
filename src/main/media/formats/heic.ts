import { type PhotoFile, wholeOf } from '../photoFile.ts';
import type { OpenedImage, Raster } from '../picture.ts';
import { unlessSrgb } from '../profiles.ts';
import { areaOf, haveSameShape, MAX_PIXELS_IN_MEMORY, refuseIfLarger } from '../size.ts';
import { readHeader } from './common.ts';
import { hevcItems, namedProfile } from './heifBoxes.ts';
import { type HeifImage, readHeif } from './libheif.ts';

/** What a failing disk, a broken download or erased flash memory leaves. HEVC escapes every run of three zeros. */
const BLANKS = [Buffer.alloc(32), Buffer.alloc(256, 0xff)];
/** Units of a lower type hold the picture. Others may be filler. */
const FIRST_OTHER_UNIT = 32;
/** From the name of the box that configures the decoder. */
const LENGTH_SIZE_AT = 25;

/** What shows without decoding the picture. An item is a row of units, each after its length, and may end in padding. */
function isSpoilt(item: Buffer, lengthBytes: number): boolean {
  for (let at = 0; at + lengthBytes <= item.length; ) {
    const length = item.readUIntBE(at, lengthBytes);
    if (length === 0) return at === 0 || item.subarray(at).some(Boolean);
    const unit = item.subarray(at + lengthBytes, at + lengthBytes + length);
    if (unit.length < length) return true;
    if (unit[0] >> 1 < FIRST_OTHER_UNIT && BLANKS.some((blank) => unit.includes(blank))) return true;
    at += lengthBytes + length;
  }
  return false;
}

/** The first that decodes. */
function decodeAny([first, ...others]: HeifImage[]): Raster {
  try {
    return first.decode();
  } catch (error) {
    if (others.length === 0) throw error;
    return decodeAny(others);
  }
}

export async function openHeic(file: PhotoFile): Promise<OpenedImage> {
  const { header, size, metadata, isCut } = await readHeader(file);
  refuseIfLarger(size, MAX_PIXELS_IN_MEMORY);
  const bytes = await wholeOf(file);
  const profile = unlessSrgb(header.icc ?? namedProfile(bytes));
  const lengthBytes = 1 + (bytes[bytes.indexOf('hvcC') + LENGTH_SIZE_AT] & 3);
  const damaged = isCut || hevcItems(bytes).some((item) => isSpoilt(item, lengthBytes));
  return {
    size,
    metadata,
    damaged,
    source(scale, lowestScale = scale) {
      const input = readHeif(bytes, (primary, thumbnails) => {
        // A thumbnail decodes in a hundredth of the time. One of another shape is padded, or older than a crop.
        const copies = thumbnails
          .filter((thumbnail) => !header.hasAlpha && haveSameShape(thumbnail.size, size))
          .sort((one, other) => areaOf(one.size) - areaOf(other.size));
        const isEnough = (copy: HeifImage) => copy.size.width >= lowestScale * size.width;
        return decodeAny([...copies.filter(isEnough), primary, ...(damaged ? copies.toReversed() : [])]);
      });
      return { input, size: { width: input.width, height: input.height }, orientation: 1, profile };
    },
  };
}
