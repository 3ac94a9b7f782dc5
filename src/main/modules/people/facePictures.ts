// The square pictures of faces. They are cut when the window first needs them, and kept while there is room.
import { join } from 'node:path';
import { TesseraError } from '../../../shared/errors.ts';
import { touchCached, trimCache } from '../../disk/trimCache.ts';
import type { PictureFiles } from '../../indexing/describedPicture.ts';
import { BAD_ORIGINAL } from '../../indexing/describer.ts';
import type { LibraryPaths } from '../../library/libraryPaths.ts';
import { originalOf } from '../../library/originals.ts';
import type { EngineContext } from '../context.ts';
import { getFaces } from './faces.ts';
import { centredSquare } from './geometry.ts';
import { facesWithIds } from './listing.ts';

const SIDE = 256;
/** The square has room for hair and chin. */
const MARGIN = 1.5;
const THUMBNAIL_SIDE = 512;
const MAX_DECODED_SIDE = 6000;
/** Some 20,000 faces. */
const MAX_CACHE_BYTES = 256 << 20;
/** By the face's id, which needs no counter. */
const TRIM_ONE_IN = 499;

export const facePicturesFolder = ({ faces, readOnly, scratch }: LibraryPaths) =>
  readOnly ? join(scratch, 'faces') : faces;

export function filesOf({ db, pictures }: EngineContext, pictureKey: string): PictureFiles {
  return { thumbnail: pictures.thumbnailOf(pictureKey), original: originalOf(db, pictureKey) };
}

/** Returns the path of a JPEG. */
export async function facePicture(context: EngineContext, id: number): Promise<string> {
  const { db, libraryPaths, pictures, workers } = context;
  const [[face], [stored]] = [facesWithIds(db, [id]), getFaces(db, [id])];
  if (!face) throw new TesseraError('not-found', 'That face is no longer in the library.');
  const folder = facePicturesFolder(libraryPaths);
  const path = join(folder, `${face.pictureKey}-${face.at ?? ''}.jpg`);
  if (await touchCached(path)) return path;

  const { key, width, height } = pictures.resolve({ photoId: face.photoId });
  const { thumbnail, original } = filesOf(context, face.at === null ? key : stored.pictureKey);
  const square = centredSquare(face.rect, width / height, MARGIN);
  const longSide = Math.min(MAX_DECODED_SIDE, SIDE / Math.min(square[2], square[3]));
  const cut = async (outputPath: string, from?: typeof original) => {
    await workers.run('cropFace', { thumbnail, original: from, square, longSide, side: SIDE, outputPath });
    return outputPath;
  };
  if (id % TRIM_ONE_IN === 0) void trimCache(folder, MAX_CACHE_BYTES);
  if (longSide <= THUMBNAIL_SIDE) return cut(path);
  // While the original is away, a coarser picture stands in under another name.
  const standIn = () => cut(path.replace(/\.jpg$/, '-small.jpg'));
  if (!original) return standIn();
  return cut(path, original).catch((error) => (error.code === BAD_ORIGINAL ? standIn() : Promise.reject(error)));
}
