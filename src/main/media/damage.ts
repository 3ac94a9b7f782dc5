import { resample } from '../compute/resample.ts';
import type { OpenedImage, PixelSource } from './picture.ts';
import { develop, toPixels } from './pipeline.ts';
import { longSideOf, type Size, scaled } from './size.ts';

const LONG_SIDE = 256;
/** Cells along each side. A preview may be framed a little differently, but by less than one of them. */
const GRID = 48;
/** In levels. A preview's compression stays below it. */
const MAX_DIFFERENCE = 8;
/** About half a row. */
const MAX_ODD_CELLS = 24;
const NEIGHBOURS = [-GRID, 0, GRID].flatMap((row) => [row - 1, row, row + 1]);

async function cellsOf(source: PixelSource, size: Size): Promise<Uint8Array | undefined> {
  const developed = await develop(source, size, toPixels).catch(() => undefined);
  if (!developed || developed.damaged) return undefined;
  return resample(developed.output, { width: GRID, height: GRID }).rgb;
}

/** Cells with a colour that the preview has nowhere near them. Those at the edge may lie on its padding. */
function countOddCells(picture: Uint8Array, preview: Uint8Array): number {
  const isOdd = (at: number) => {
    const near = NEIGHBOURS.map((step) => preview[at + 3 * step]);
    return picture[at] < Math.min(...near) - MAX_DIFFERENCE || picture[at] > Math.max(...near) + MAX_DIFFERENCE;
  };
  let count = 0;
  for (let y = 1; y < GRID - 1; y++) {
    for (let x = 1; x < GRID - 1; x++) if ([0, 1, 2].some((channel) => isOdd(3 * (y * GRID + x) + channel))) count++;
  }
  return count;
}

/**
 * Decodes the picture itself, which indexing does not where a preview stands in for it. Decoders pass over much damage
 * without a word, but the picture then no longer looks like its preview.
 */
export async function isDamaged(picture: OpenedImage): Promise<boolean> {
  const scale = Math.min(1, LONG_SIDE / longSideOf(picture.size));
  const size = scaled(picture.size, scale);
  const own = await cellsOf(await picture.source(scale), size);
  if (!own) return true;
  const preview = picture.jpegPreview?.(scale);
  const expected = preview && (await cellsOf(preview, size));
  return expected !== undefined && countOddCells(own, expected) > MAX_ODD_CELLS;
}
