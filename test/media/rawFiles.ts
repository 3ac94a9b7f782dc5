// Writes small RAW files: a TIFF whose first picture is a thumbnail, with previews and a Bayer mosaic below it.
import type { Sharp } from 'sharp';
import { card, pixelsOf, storedCard } from './card.ts';

const [BYTE, ASCII, SHORT, LONG, SIGNED_RATIONAL] = [1, 2, 3, 4, 10];

class TiffWriter {
  bytes = Buffer.from('II*\0\0\0\0\0');

  add(data: Uint8Array) {
    const at = this.bytes.length;
    this.bytes = Buffer.concat([this.bytes, data, Buffer.alloc(data.length % 2)]);
    return at;
  }

  directory(tags: object) {
    const entries = Object.entries(tags).map(([tag, [type, ...values]]) => {
      const array = type <= ASCII ? Uint8Array : type === SHORT ? Uint16Array : Int32Array;
      const data = Buffer.from(array.from(values).buffer);
      const count = type === SIGNED_RATIONAL ? values.length / 2 : values.length;
      const entry = Buffer.from(Uint32Array.of(Number(tag) + (type << 16), count, 0).buffer);
      if (data.length > 4) entry.writeUInt32LE(this.add(data), 8);
      else data.copy(entry, 8);
      return entry;
    });
    return this.add(Buffer.concat([Buffer.of(entries.length, 0), ...entries, Buffer.alloc(4)]));
  }

  picture({ width, height }, data: Uint8Array) {
    const strip = { 273: [LONG, this.add(data)], 278: [LONG, height], 279: [LONG, data.length] };
    return { 254: [LONG, 1], 256: [LONG, width], 257: [LONG, height], 259: [SHORT, 1], ...strip };
  }
}

const text = (value: string) => [ASCII, ...Buffer.from(`${value}\0`)];
const RGB = { 258: [SHORT, 8, 8, 8], 262: [SHORT, 2], 277: [SHORT, 3] };
const XYZ_TO_SRGB = [32406, -15372, -4986, -9689, 18758, 415, 557, -2040, 10570];

/** The upright photo is 900 × 600. Previews are given by their upright widths. `stated` is the orientation's tag. */
export async function rawFile({
  orientation = 1,
  stated = orientation,
  previews = [] as number[],
  isDng = true,
  isTiled = false,
  /** What the camera did to its previews. */
  style = (image: Sharp) => image,
}) {
  const tiff = new TiffWriter();
  const below: number[] = [];
  const sizeOf = (width: number) =>
    orientation >= 5 ? { width: width / 1.5, height: width } : { width, height: width / 1.5 };
  for (const width of previews) {
    const jpeg = await style(storedCard(orientation, width, width / 1.5))
      .jpeg({ quality: 95 })
      .toBuffer();
    below.push(tiff.directory({ ...tiff.picture(sizeOf(width), jpeg), ...RGB, 259: [SHORT, 7], 262: [SHORT, 6] }));
  }
  const thumbnail = await card(16, 12).greyscale().toColourspace('srgb').png().toBuffer().then(pixelsOf);
  const tags = {
    ...tiff.picture(thumbnail, thumbnail.rgb),
    ...RGB,
    271: text('NIKON CORPORATION'),
    272: text('NIKON D750'),
    274: [SHORT, stated],
    ...(isDng && {
      50706: [BYTE, 1, 4, 0, 0],
      50721: [SIGNED_RATIONAL, ...XYZ_TO_SRGB.flatMap((value) => [value, 10_000])],
      50778: [SHORT, 21],
    }),
  };

  const { width, height } = sizeOf(900);
  const rgb = await storedCard(orientation, 900, 600).raw().toBuffer();
  const mosaic = Uint16Array.from({ length: width * height }, (_, at) => {
    return 65_535 * (rgb[3 * at + (at % 2) + (Math.floor(at / width) % 2)] / 255) ** 2.2;
  });
  // The mosaic goes last, as in a camera's file, so that a cut takes it first.
  const mosaicAt = tiff.bytes.length + 1024;
  const bayer = {
    258: [SHORT, 16],
    262: [SHORT, 32803],
    277: [SHORT, 1],
    // Nikon repeats the tag here, and does not keep it true.
    ...(!isDng && { 274: [SHORT, 1] }),
    33421: [SHORT, 2, 2],
    33422: [BYTE, 0, 1, 1, 2],
  };
  const strip = { 254: [LONG, 0], 273: [LONG, mosaicAt], 279: [LONG, mosaic.byteLength] };
  const sensor = { ...tiff.picture({ width, height }, Buffer.alloc(0)), ...bayer, ...strip };
  if (isTiled) {
    const [count, bytes] = [30, mosaic.byteLength / 30];
    const offsets = Array.from({ length: count }, (_, index) => mosaicAt + index * bytes);
    for (const stripTag of [273, 278, 279]) delete sensor[stripTag];
    Object.assign(sensor, {
      322: [LONG, width],
      323: [LONG, height / count],
      324: [LONG, ...offsets],
      325: [LONG, ...offsets.map(() => bytes)],
    });
  }
  below.push(tiff.directory(sensor));
  const first = tiff.directory({ ...tags, 330: [LONG, ...below] });
  tiff.bytes.writeUInt32LE(first, 4);
  return Buffer.concat([tiff.bytes, Buffer.alloc(mosaicAt - tiff.bytes.length), Buffer.from(mosaic.buffer)]);
}
