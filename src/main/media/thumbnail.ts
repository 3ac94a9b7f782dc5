import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Pixels } from '../compute/pixels.ts';
import { replaceFile } from '../disk/replaceFile.ts';
import { thumbnailPath } from './fileNames.ts';
import { ANGLES, MIRRORS } from './orientation.ts';
import { isOpaqueRaster, type OpenedImage, type PixelSource } from './picture.ts';
import { develop, load, rasterOf, toPixels } from './pipeline.ts';
import { longSideOf, type Size, scaled, turned } from './size.ts';

export const THUMBNAIL_LONG_SIDE = 512;
/** A panorama grows past the usual long side to keep this short side, which the model needs. */
const SHORT_SIDE = 240;
const MAX_SIDE = 4096;
/** A cheap source will do down to this share of the wanted size, which is 400 px. */
const ENOUGH_SHARE = 0.78;
/** The thumbnail inside an iPhone's HEIC is 320 px. */
const LOWEST_SHARE = 0.62;
/** A source this little too large is not worth resampling: an eighth of 16 megapixels is 576 px. */
const MAX_SHARE = 1.125;
const MAX_BYTES_COPIED = 80_000;

function thumbnailScale(size: Size): number {
  const long = longSideOf(size);
  const forShortSide = Math.min(SHORT_SIDE / Math.min(size.width, size.height), MAX_SIDE / long);
  return Math.max(THUMBNAIL_LONG_SIDE / long, forShortSide);
}

async function shrink(source: PixelSource, scale: number): Promise<{ output: Pixels; damaged: boolean }> {
  const { input, size, orientation, profile } = source;
  const isFinished = scale === 1 && orientation === 1 && profile === 'srgb';
  if (isFinished && isOpaqueRaster(input)) {
    return { output: { ...size, rgb: input.data }, damaged: false };
  }
  return develop(source, scaled(turned(size, orientation), scale), toPixels);
}

export const encodeThumbnail = (pixels: Pixels): Promise<Buffer> =>
  load(rasterOf(pixels)).jpeg({ quality: 82, optimiseCoding: false }).toBuffer();

export async function makeThumbnail(picture: OpenedImage): Promise<{ pixels: Pixels; jpeg: Buffer; damaged: boolean }> {
  const scaleAt = (share: number) => Math.min(1, share * thumbnailScale(picture.size));
  const source = await picture.source(scaleAt(ENOUGH_SHARE), { lowestScale: scaleAt(LOWEST_SHARE) });
  const wanted = thumbnailScale(source.size);
  const scale = wanted * MAX_SHARE >= 1 ? 1 : wanted;
  const { output: pixels, damaged } = await shrink(source, scale);

  // A small, plain JPEG is its own best thumbnail.
  const { input } = source;
  const isPlain = picture.mimeType === 'image/jpeg' && source.orientation === 1 && source.profile === 'srgb';
  const jpeg =
    isPlain && scale === 1 && !damaged && Buffer.isBuffer(input) && input.length <= MAX_BYTES_COPIED
      ? input
      : await encodeThumbnail(pixels);
  return { pixels, jpeg, damaged: damaged || source.damaged === true || picture.damaged === true };
}

export function storeThumbnail(thumbnailsFolder: string, key: string, jpeg: Buffer): void {
  const path = thumbnailPath(thumbnailsFolder, key);
  mkdirSync(dirname(path), { recursive: true });
  replaceFile(path, jpeg);
}

export async function readThumbnail(path: string): Promise<Pixels> {
  return toPixels(load(readFileSync(path), { failOn: 'truncated', ignoreIcc: true }));
}

/** A higher quality than a thumbnail's own, so that compressing it again adds little. */
export async function turnThumbnail({ from, to, turn }: { from: string; to: string; turn: number }): Promise<void> {
  const image = load(rasterOf(await readThumbnail(from)))
    .flop(MIRRORS[turn - 1])
    .rotate(ANGLES[turn - 1]);
  replaceFile(to, await image.jpeg({ quality: 92, optimiseCoding: false }).toBuffer());
}
