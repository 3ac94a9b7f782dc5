import { TesseraError } from '../../../shared/errors.ts';
import { withPicture } from '../../media/openPicture.ts';
import { hashPhotoFile } from '../../media/photoFile.ts';

export interface IndexedFile {
  path: string;
  hash: string;
}

/** What is learnt from a file is stored under its hash, so the file must still have it. */
export function withIndexedPicture<Result>(
  { path, hash }: IndexedFile,
  use: Parameters<typeof withPicture<Result>>[1],
): Promise<Result> {
  return withPicture(path, async (picture, file, type) => {
    if ((await hashPhotoFile(file)) !== hash)
      throw new TesseraError('conflict', 'It has changed since it was indexed.');
    return use(picture, file, type);
  });
}
