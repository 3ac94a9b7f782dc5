import { pictureKeyOf } from './fileNames.ts';
import { withPicture } from './openPicture.ts';
import { withOrientation } from './orientation.ts';
import { hashPhotoFile } from './photoFile.ts';
import { makeThumbnail, storeThumbnail } from './thumbnail.ts';

/**
 * Reads a photo once and decodes it once. Stores its thumbnail, and gives that thumbnail's pixels.
 * `orientation` replaces the file's own in all but `metadata`.
 */
export function readPhoto(
  path: string,
  thumbnailsFolder: string,
  orientation?: number | null,
  onProgress?: () => void,
) {
  return withPicture(path, async (opened, file, type) => {
    const picture = withOrientation(opened, orientation);
    const { pixels, jpeg, damaged } = await makeThumbnail(picture);
    const hash = await hashPhotoFile(file, onProgress);
    storeThumbnail(thumbnailsFolder, pictureKeyOf(hash, orientation), jpeg);
    return { hash, type, ...picture.size, damaged, metadata: picture.metadata, pixels };
  });
}
