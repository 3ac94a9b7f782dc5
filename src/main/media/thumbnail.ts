import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Pixels } from '../compute/pixels.ts';
import { resample } from '../compute/resample.ts';
import { replaceFile } from '../disk/replaceFile.ts';
import { thumbnailPath } from './fileNames.ts';
import { ANGLES, MIRRORS } from './orientation.ts';
import { isOpaqueRaster, type OpenedImage } from './picture.ts';
import { type Developed, develop, load, rasterOf, toPixels } from './pipeline.ts';
import type { ReducedPicture } from './reducedPicture.ts';
import { areaOf, longSideOf, type Size, scaled, turned } from './size.ts';
import { withSource } from './withSource.ts';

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

function thumbnailSize(size: Size): Size {
  const scale = thumbnailScale(size);
  return scaled(size, scale * MAX_SHARE >= 1 ? 1 : scale);
}

function decodeSmall(picture: OpenedImage, jpegPreview?: boolean): Promise<Developed<Pixels>> {
  const scaleAt = (share: number) => Math.min(1, share * thumbnailScale(picture.size));
  const leeway = { lowestScale: scaleAt(LOWEST_SHARE), jpegPreview };
  return withSource(picture, scaleAt(ENOUGH_SHARE), leeway, async (source) => {
    const { input, orientation, profile, damaged = false } = source;
    const size = thumbnailSize(turned(source.size, orientation));
    const isFinished = areaOf(size) === areaOf(source.size) && orientation === 1 && profile === 'srgb';
    if (isFinished && isOpaqueRaster(input)) return { output: { ...size, rgb: input.data }, damaged };
    return develop(source, size, toPixels);
  });
}

function shrink({ pixels, damaged }: ReducedPicture): Developed<Pixels> {
  const size = thumbnailSize(pixels);
  return { output: areaOf(size) === areaOf(pixels) ? pixels : resample(pixels, size), damaged };
}

/** A small, plain JPEG is its own best thumbnail. */
async function ownThumbnail(picture: OpenedImage, pixels: Pixels): Promise<Buffer | undefined> {
  if (picture.mimeType !== 'image/jpeg' || areaOf(pixels) !== areaOf(picture.size)) return undefined;
  const { input, orientation, profile } = await picture.source(1);
  const isPlain = orientation === 1 && profile === 'srgb';
  return isPlain && Buffer.isBuffer(input) && input.length <= MAX_BYTES_COPIED ? input : undefined;
}

export const encodeThumbnail = (pixels: Pixels): Promise<Buffer> =>
  load(rasterOf(pixels)).jpeg({ quality: 82, optimiseCoding: false }).toBuffer();

/** Quicker ways to a thumbnail, which give other pixels. */
interface Shortcuts {
  jpegPreview?: boolean;
  /** The picture as it has been decoded for other work. */
  reduced?: ReducedPicture;
}

export async function makeThumbnail(picture: OpenedImage, { jpegPreview, reduced }: Shortcuts = {}) {
  const { output: pixels, damaged } =
    reduced && picture.codedChecksum ? shrink(reduced) : await decodeSmall(picture, jpegPreview);
  const jpeg = (!damaged && (await ownThumbnail(picture, pixels))) || (await encodeThumbnail(pixels));
  return { pixels, jpeg, damaged: damaged || picture.damaged === true };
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
