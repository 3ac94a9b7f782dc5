import { existsSync } from 'node:fs';
import type { Pixels } from '../compute/pixels.ts';
import { pictureKeyOf, thumbnailPath } from './fileNames.ts';
import { withPicture } from './openPicture.ts';
import { withOrientation } from './orientation.ts';
import { hashPhotoFile } from './photoFile.ts';
import { type ReducedPicture, reducePicture } from './reducedPicture.ts';
import { makeThumbnail, storeThumbnail } from './thumbnail.ts';

/** Other work on a picture, done while its file is open and its pixels are at hand. */
export interface Along<Result> {
  /** Where it needs the picture larger than the thumbnail. */
  longSide?: number;
  run(thumbnail: Pixels, reduced?: ReducedPicture): Promise<Result>;
}

/** The last two hold only for a picture that has no thumbnail yet, and so not for a second copy. */
export interface ReadOptions<Result> {
  /** Replaces the file's own in all but `metadata`. */
  orientation?: number | null;
  onProgress?(): void;
  /** The thumbnail may come from a JPEG's preview or from the pixels of `along`, and so have another pixel checksum. */
  shortcuts?: boolean;
  along?: Along<Result>;
}

/** Reads a photo once and decodes it once. Stores its thumbnail, and gives that thumbnail's pixels. */
export function readPhoto<Result>(path: string, thumbnailsFolder: string, options: ReadOptions<Result> = {}) {
  const { orientation, onProgress } = options;
  return withPicture(path, async (opened, file, type) => {
    const picture = withOrientation(opened, orientation);
    const hash = await hashPhotoFile(file, onProgress);
    const key = pictureKeyOf(hash, orientation);
    const { along, shortcuts } = existsSync(thumbnailPath(thumbnailsFolder, key)) ? {} : options;
    const reduced = along?.longSide ? await reducePicture(picture, along.longSide, { keepsPixels: true }) : undefined;
    const { pixels, jpeg, damaged } = await makeThumbnail(picture, shortcuts ? { reduced, jpegPreview: true } : {});
    storeThumbnail(thumbnailsFolder, key, jpeg);
    const { size, metadata } = picture;
    const codedChecksum = damaged ? undefined : picture.codedChecksum?.();
    return { hash, type, ...size, damaged, metadata, codedChecksum, pixels, along: await along?.run(pixels, reduced) };
  });
}
