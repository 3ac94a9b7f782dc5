import { resample } from '../compute/resample.ts';
import type { Leeway, OpenedImage } from './picture.ts';
import { develop, toPixels } from './pipeline.ts';
import { longSideOf, scaled } from './size.ts';
import { withSource } from './withSource.ts';

const LONG_SIDE = 256;
const CELLS = { width: 16, height: 16 };
/** In levels. A preview's compression and its slightly other frame stay well below it. */
const MAX_DIFFERENCE = 16;

/**
 * Decodes the picture itself, which indexing does not where a preview stands in for it. Decoders pass over much damage
 * without a word, but the picture then no longer looks like its preview.
 */
export async function isDamaged(picture: OpenedImage): Promise<boolean> {
  const scale = Math.min(1, LONG_SIDE / longSideOf(picture.size));
  async function cellsOf(leeway: Leeway) {
    const { output, damaged } = await withSource(picture, scale, leeway, (source) =>
      develop(source, scaled(picture.size, scale), toPixels),
    );
    return { levels: resample(output, CELLS).rgb, damaged };
  }
  const itself = await cellsOf({}).catch(() => undefined);
  if (!itself || itself.damaged) return true;
  const { levels } = await cellsOf({ jpegPreview: true });
  return levels.some((level, at) => Math.abs(level - itself.levels[at]) > MAX_DIFFERENCE);
}
