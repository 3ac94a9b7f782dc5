import { type PhotoFile, wholeOf } from '../photoFile.ts';
import type { OpenedImage, Raster } from '../picture.ts';
import { unlessSrgb } from '../profiles.ts';
import { areaOf, haveSameShape, MAX_PIXELS_IN_MEMORY, refuseIfLarger } from '../size.ts';
import { readHeader } from './common.ts';
import { hevcItems, namedProfile } from './heifBoxes.ts';
import { type HeifImage, readHeif } from './libheif.ts';

/** What a failing disk, a broken download or erased flash memory leaves. HEVC escapes every run of three zeros. */
const BLANKS = [Buffer.alloc(32), Buffer.alloc(256, 0xff)];

/** What shows without decoding the picture. An item is a row of units, each after its length, and may end in padding. */
function isSpoilt(item: Buffer): boolean {
  for (let at = 0; at + 4 <= item.length; ) {
    const length = item.readUInt32BE(at);
    if (length === 0) return at === 0 || item.subarray(at).some(Boolean);
    const unit = item.subarray(at + 4, at + 4 + length);
    if (unit.length < length || BLANKS.some((blank) => unit.includes(blank))) return true;
    at += 4 + length;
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
  const damaged = isCut || hevcItems(bytes).some(isSpoilt);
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
