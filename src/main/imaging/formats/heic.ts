import { type PhotoFile, wholeOf } from '../photoFile.ts';
import type { Picture, Raster } from '../picture.ts';
import { unlessSrgb } from '../profiles.ts';
import { areaOf, haveSameShape, MOST_PIXELS_IN_MEMORY, refuseIfLarger } from '../size.ts';
import { readHeader } from './common.ts';
import { isCutShort, namedProfile } from './heifBoxes.ts';
import { type HeifImage, readHeif } from './libheif.ts';

/** The first that decodes. */
function decodeAny([first, ...others]: HeifImage[]): Raster {
  try {
    return first.decode();
  } catch (error) {
    if (others.length === 0) throw error;
    return decodeAny(others);
  }
}

export async function openHeic(file: PhotoFile): Promise<Picture> {
  const { header, size, metadata } = await readHeader(file);
  refuseIfLarger(size, MOST_PIXELS_IN_MEMORY);
  const bytes = await wholeOf(file);
  const profile = unlessSrgb(header.icc ?? namedProfile(bytes));
  const damaged = isCutShort(file);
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
