// The one wrapper round sharp: from a source to an upright, opaque picture of a given size.
import sharp, { type Sharp, type SharpOptions } from 'sharp';
import type { Pixels } from '../compute/pixels.ts';
import { ANGLES, MIRRORS } from './orientation.ts';
import type { PixelSource, Raster } from './picture.ts';
import { MAX_PIXELS, type Size, turned } from './size.ts';

// The cache keeps files open, which locks them on Windows.
sharp.cache(false);
// There is a worker process for each core already.
sharp.concurrency(1);

type FailOn = NonNullable<SharpOptions['failOn']>;

/** Warnings of libjpeg that mean lost pixels. The others, such as Samsung's odd scan header, are harmless. */
const LOST_PIXELS = /premature end|bad Huffman|bad arithmetic|instead of RST/i;

export function load(input: PixelSource['input'], options?: SharpOptions): Sharp {
  // libtiff's memory cap, which `unlimited` lifts, refuses the single-strip files that editors write.
  const limits = { limitInputPixels: MAX_PIXELS, unlimited: true, ...options };
  if (typeof input === 'string' || Buffer.isBuffer(input)) return sharp(input, limits);
  return sharp(input.data, { ...limits, raw: { width: input.width, height: input.height, channels: input.channels } });
}

export const rasterOf = ({ width, height, rgb }: Pixels): Raster => ({ width, height, data: rgb, channels: 3 });

export async function toPixels(image: Sharp): Promise<Pixels> {
  const { data, info } = await image.raw({ depth: 'uchar' }).toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, rgb: data };
}

/** sharp cannot attach a profile to bare pixels, so they get the header of an uncompressed TIFF. */
function withProfile({ width, height, rgb }: Pixels, profile: Buffer): Buffer {
  const header = Buffer.alloc(128);
  const [LONG, BYTES] = [4, 7];
  const tags = [
    [256, LONG, 1, width],
    [257, LONG, 1, height],
    [258, LONG, 1, 8],
    [262, LONG, 1, 2],
    [273, LONG, 1, header.length + profile.length],
    [277, LONG, 1, 3],
    [279, LONG, 1, rgb.length],
    [34675, BYTES, profile.length, header.length],
  ];
  header.write('II*\0\x08\0\0\0', 'latin1');
  header.writeUInt16LE(tags.length, 8);
  for (const [index, [tag, type, count, value]] of tags.entries()) {
    header.set(new Uint8Array(Uint32Array.of(tag + type * 65_536, count, value).buffer), 10 + 12 * index);
  }
  return Buffer.concat([header, profile, rgb]);
}

/** Shrinks before it turns or converts, so that a panorama streams through and is never held whole. */
async function shape(source: PixelSource, upright: Size, failOn: FailOn): Promise<Sharp> {
  const { input, orientation, profile } = source;
  const image = load(input, { failOn, ignoreIcc: profile !== 'embedded' })
    .resize({ ...turned(upright, orientation), fit: 'fill' })
    .flatten({ background: 'white' })
    .flop(MIRRORS[orientation - 1])
    .rotate(ANGLES[orientation - 1]);
  return typeof profile === 'string' ? image : load(withProfile(await toPixels(image), profile));
}

export interface Developed<Output> {
  output: Output;
  damaged: boolean;
}

/** Runs `finish` on the picture. Where a strict decoder gives up, it takes what a lenient one can read. */
export async function develop<Output>(
  source: PixelSource,
  upright: Size,
  finish: (image: Sharp) => Promise<Output>,
): Promise<Developed<Output>> {
  const attempt = async (failOn: FailOn, damaged: boolean) => ({
    output: await finish(await shape(source, upright, failOn)),
    damaged: damaged || source.damaged === true,
  });
  const lenient = () => attempt('none', true);
  if (!source.isJpeg) return attempt('error', false).catch(lenient);
  return attempt('warning', false).catch((error: Error) =>
    LOST_PIXELS.test(error.message) ? lenient() : attempt('truncated', false).catch(lenient),
  );
}
