import type { OpenedImage } from './picture.ts';
import { develop, toPixels } from './pipeline.ts';
import { scaled } from './size.ts';
import { withSource } from './withSource.ts';

const SCALE = 1 / 8;

/** Decodes the picture itself, which indexing does not where a preview stands in for it. */
export function isDamaged(picture: OpenedImage): Promise<boolean> {
  return withSource(picture, SCALE, {}, (source) => develop(source, scaled(picture.size, SCALE), toPixels)).then(
    ({ damaged }) => damaged,
    () => true,
  );
}
