import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { replaceFile } from '../disk/replaceFile.ts';
import { pictureKeyOf, thumbnailPath } from './fileNames.ts';
import { withPicture } from './openPicture.ts';
import { withOrientation } from './orientation.ts';
import { hashPhotoFile } from './photoFile.ts';
import { makeThumbnail } from './thumbnail.ts';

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
    const target = thumbnailPath(thumbnailsFolder, pictureKeyOf(hash, orientation));
    mkdirSync(dirname(target), { recursive: true });
    replaceFile(target, jpeg);
    return { hash, type, ...picture.size, damaged, metadata: picture.metadata, pixels };
  });
}
