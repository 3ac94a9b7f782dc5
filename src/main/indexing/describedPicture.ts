// Decodes what a describer looks at: a thumbnail, or an original at the size that it asks for.
import { stat } from 'node:fs/promises';
import { TesseraError } from '../../shared/errors.ts';
import type { Pixels } from '../compute/pixels.ts';
import type { Original } from '../library/originals.ts';
import { withPicture } from '../media/openPicture.ts';
import { withOrientation } from '../media/orientation.ts';
import type { OpenedImage } from '../media/picture.ts';
import { type Enlarge, reducePicture } from '../media/reducedPicture.ts';
import { readThumbnail } from '../media/thumbnail.ts';
import { BAD_ORIGINAL, BAD_THUMBNAIL } from './describer.ts';

export interface PictureFiles {
  thumbnail: string;
  original?: Original;
}

type Use<Result> = (pixels: Pixels, enlarge: Enlarge) => Result | Promise<Result>;

const failure = (code: string, message: string) => Object.assign(new Error(message), { code });

async function withThumbnail<Result>(path: string, use: Use<Result>): Promise<Result> {
  const pixels = await readThumbnail(path).catch(() => {
    throw failure(BAD_THUMBNAIL, 'A photo’s thumbnail is missing or damaged. Indexing makes it again.');
  });
  return use(pixels, async () => pixels);
}

function withOriginal<Result>(
  { path, orientation, seconds }: Original,
  longSide: number,
  use: Use<Result>,
): Promise<Result> {
  async function withOpened(opened: OpenedImage): Promise<Result> {
    const { pixels, enlarge } = await reducePicture(withOrientation(opened, orientation), longSide);
    return use(pixels, enlarge);
  }
  return withPicture(path, withOpened, seconds ?? undefined);
}

/** The thumbnail stands in where there is no original, or where that does not decode any larger. */
export async function withDescribedPicture<Result>(
  { thumbnail, original }: PictureFiles,
  longSide: number | undefined,
  use: Use<Result>,
): Promise<Result> {
  if (!original || !longSide) return withThumbnail(thumbnail, use);
  const notThere = () => failure(BAD_ORIGINAL, 'The photo’s file has changed or gone since it was indexed.');
  const stats = await stat(original.path).catch(() => undefined);
  if (stats?.size !== original.bytes || stats.mtimeMs !== original.modified) throw notThere();
  return withOriginal(original, longSide, use).catch((error) => {
    if (!(error instanceof TesseraError)) throw notThere();
    if (error.code === 'model-missing') throw error;
    return withThumbnail(thumbnail, use);
  });
}
