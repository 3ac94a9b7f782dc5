import type { OpenedImage } from './picture.ts';
import { develop, toPixels } from './pipeline.ts';
import { scaled } from './size.ts';

const SCALE = 1 / 8;

/** Decodes the picture itself, which indexing does not where a preview stands in for it. */
export async function isDamaged(picture: OpenedImage): Promise<boolean> {
  const source = await picture.source(SCALE);
  const { damaged } = await develop(source, scaled(picture.size, SCALE), toPixels);
  return damaged || source.damaged === true || picture.damaged === true;
}
