import { codedChecksumOf } from '../codedChecksum.ts';
import { loadFFmpeg } from '../ffmpeg.ts';
import { type PhotoFile, wholeOf } from '../photoFile.ts';
import type { OpenedImage, PixelSource } from '../picture.ts';
import { unlessSrgb } from '../profiles.ts';
import { areaOf, haveSameShape, MAX_PIXELS_IN_MEMORY, refuseIfLarger, turned } from '../size.ts';
import { readHeader } from './common.ts';
import { withMotion } from './embeddedMovie.ts';
import { dataOf, type HeifItem, itemsFor, profileOfItem, propertyOf, readHeif } from './heifItems.ts';
import { type HevcPicture, hevcPictureOf } from './heifPictures.ts';
import { decodeTiles } from './hevcTiles.ts';

type Decoded = Omit<PixelSource, 'profile'>;

/** What a failing disk, a broken download or erased flash memory leaves. HEVC escapes every run of three zeros. */
const BLANKS = [Buffer.alloc(32), Buffer.alloc(256, 0xff)];
/** Units of a lower type hold the picture. Others may be filler. */
const FIRST_OTHER_UNIT = 32;
/** In the box that configures the decoder. */
const LENGTH_SIZE_AT = 21;

/** What shows without decoding the picture. An item is a row of units, each after its length, and may end in padding. */
function isSpoilt(coded: HeifItem): boolean {
  const item = dataOf(coded);
  const lengthBytes = 1 + ((propertyOf(coded, 'hvcC')?.[LENGTH_SIZE_AT] ?? 3) & 3);
  for (let at = 0; at + lengthBytes <= item.length; ) {
    const length = item.readUIntBE(at, lengthBytes);
    if (length === 0) return at === 0 || item.subarray(at).some(Boolean);
    const unit = item.subarray(at + lengthBytes, at + lengthBytes + length);
    if (unit.length < length) return true;
    if (unit[0] >> 1 < FIRST_OTHER_UNIT && BLANKS.some((blank) => unit.includes(blank))) return true;
    at += lengthBytes + length;
  }
  return false;
}

function putOnWhite(rgb: Uint8Array, alpha: Uint8Array, isPremultiplied: boolean): void {
  for (let at = 0; at < rgb.length; at++) {
    const opacity = alpha[(at / 3) | 0];
    rgb[at] = Math.min(255, (isPremultiplied ? rgb[at] : (rgb[at] * opacity + 127) / 255) + 255 - opacity);
  }
}

async function decodeWithFFmpeg(picture: HevcPicture, scale: number): Promise<Decoded> {
  const av = await loadFFmpeg();
  const { alpha, item, orientation } = picture;
  // The two may be tiled differently, and so could not be reduced alike.
  const { data, damaged, sharesChroma, ...size } = await decodeTiles(av, picture, alpha ? 1 : scale, 3);
  if (alpha) putOnWhite(data, (await decodeTiles(av, alpha, 1, 1)).data, item.references.prem !== undefined);
  return { input: { ...size, data, channels: 3 }, size, orientation, damaged, sharesChroma: sharesChroma && !alpha };
}

/** The first that decodes. */
function decodeAny([first, ...others]: (() => Promise<Decoded>)[]): Promise<Decoded> {
  return others.length === 0 ? first() : first().catch(() => decodeAny(others));
}

function checksumOf({ tiles, columns, crop, orientation }: HevcPicture, profile: PixelSource['profile']): number {
  const data = tiles.flatMap((tile) => [propertyOf(tile, 'hvcC') ?? '', ...tile.extents]);
  return codedChecksumOf([JSON.stringify([columns, crop, orientation]), profile, ...data]);
}

export async function openHeic(file: PhotoFile): Promise<OpenedImage> {
  const { header, size, metadata, isCut } = await readHeader(file);
  refuseIfLarger(size, MAX_PIXELS_IN_MEMORY);
  const heif = readHeif(await wholeOf(file));
  const { primary } = heif;
  if (!primary) throw new Error('No primary picture');
  const profile = unlessSrgb(profileOfItem(primary));
  const damaged = isCut || heif.items.some((item) => item.type === 'hvc1' && isSpoilt(item));
  const whole = hevcPictureOf(heif, primary);
  const sizeOf = ({ crop, orientation }: HevcPicture) => turned(crop, orientation);
  // A thumbnail decodes in a hundredth of the time. One of another shape is padded, or older than a crop.
  const copies = itemsFor(heif, primary, 'thmb')
    .flatMap((item) => hevcPictureOf(heif, item) ?? [])
    .filter((copy) => !header.hasAlpha && haveSameShape(sizeOf(copy), size))
    .sort((one, other) => areaOf(one.crop) - areaOf(other.crop));
  return {
    size,
    codedChecksum: whole && !header.hasAlpha ? () => checksumOf(whole, profile) : undefined,
    metadata: withMotion(metadata, file.bytes, header.xmp),
    damaged,
    async source(scale, { lowestScale = scale } = {}) {
      const withFFmpeg = (picture: HevcPicture) => () =>
        decodeWithFFmpeg(picture, (scale * size.width) / sizeOf(picture).width);
      // Five times slower. It serves where FFmpeg does not load, and for rare kinds of picture, such as overlays.
      const withLibheif = async () => (await (await import('./magick.ts')).decodeWithMagick(file)).source;
      const enough = copies.filter((copy) => sizeOf(copy).width >= lowestScale * size.width);
      const lastResorts = damaged ? copies.toReversed() : [];
      const decoders = [...enough.concat(whole ?? []).map(withFFmpeg), withLibheif, ...lastResorts.map(withFFmpeg)];
      return { ...(await decodeAny(decoders)), profile };
    },
  };
}
