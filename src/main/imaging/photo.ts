import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { thumbnailPath } from './fileNames.ts';
import { withPicture } from './openPicture.ts';
import { hashPhotoFile } from './photoFile.ts';
import { replaceFile } from './replaceFile.ts';
import { makeThumbnail } from './thumbnail.ts';

/** Reads a photo once and decodes it once. Stores its thumbnail, and gives that thumbnail's pixels. */
export function readPhoto(path: string, thumbnailsFolder: string) {
  return withPicture(path, async (picture, file, type) => {
    const { pixels, jpeg, damaged } = await makeThumbnail(picture);
    const hash = await hashPhotoFile(file);
    const target = thumbnailPath(thumbnailsFolder, hash);
    mkdirSync(dirname(target), { recursive: true });
    replaceFile(target, jpeg);
    return { hash, type, ...picture.size, damaged, metadata: picture.metadata, pixels };
  });
}
