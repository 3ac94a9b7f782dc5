import { createHash } from 'node:crypto';
import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import * as fc from 'fast-check';
import sharp, { type Sharp } from 'sharp';
import { describe, expect, test } from 'vitest';
import { isDamaged } from '../../src/main/media/damage.ts';
import { decodeEighth } from '../../src/main/media/formats/jpegEighth.ts';
import { readJpegHeader } from '../../src/main/media/formats/jpegHeader.ts';
import { withPicture } from '../../src/main/media/openPicture.ts';
import { readPhoto } from '../../src/main/media/photo.ts';
import { hashFile } from '../../src/main/media/photoFile.ts';
import type { Raster } from '../../src/main/media/picture.ts';
import { isSrgb, profileOfCodePoints } from '../../src/main/media/profiles.ts';
import { drawScene } from '../support/pictures.ts';
import { COLOURS, card, expectQuarters, pixelsOf, setUpFiles } from './card.ts';
import { jpegWithPreview, withBrokenTable, withForeignData } from './jpegWithPreview.ts';

const { folder, save, read, render } = setUpFiles();

/** Waves under noise, which uses long codes and fills blocks to their last coefficient. */
function grain(width: number, height: number, amount = 60) {
  const rgb = createHash('shake128', { outputLength: width * height * 3 })
    .update(`${width}`)
    .digest();
  for (let at = 0; at < rgb.length; at++) {
    const [x, y] = [(at / 3) % width, at / 3 / width];
    rgb[at] = 128 + 50 * Math.sin(x / 90 + (at % 3) + y / 70) + (rgb[at] / 255 - 0.5) * amount;
  }
  return sharp(rgb, { raw: { width, height, channels: 3 } });
}

const eighthOf = (jpeg: Buffer) => decodeEighth(jpeg, readJpegHeader(jpeg)!) as Raster;

/** For each whole 8 × 8 block, how far the eighth is from its mean by libjpeg's full decoder, in red, green and blue. */
async function blockErrors(jpeg: Buffer, eighth) {
  const { width, height, rgb } = await pixelsOf(jpeg);
  return Array.from({ length: (width >> 3) * (height >> 3) }, (_, block) => {
    const [x, y] = [block % (width >> 3), Math.floor(block / (width >> 3))];
    return [0, 1, 2].map((channel) => {
      let sum = 0;
      for (let at = 0; at < 64; at++) sum += rgb[((8 * y + (at >> 3)) * width + 8 * x + (at % 8)) * 3 + channel];
      return sum / 64 - eighth.data[(y * eighth.width + x) * 3 + channel];
    });
  });
}

describe('decoding a JPEG at an eighth', () => {
  const side = fc.integer({ min: 8, max: 150 });

  test("gives libjpeg's block means at any size, quality and code", () =>
    fc.assert(
      fc.asyncProperty(
        side,
        side,
        fc.integer({ min: 30, max: 100 }),
        fc.boolean(),
        fc.boolean(),
        async (width, height, quality, optimiseCoding, isFull) => {
          const chromaSubsampling = isFull ? '4:4:4' : '4:2:0';
          const jpeg = await grain(width, height).jpeg({ quality, optimiseCoding, chromaSubsampling }).toBuffer();
          const eighth = eighthOf(jpeg)!;
          expect([eighth.width, eighth.height]).toEqual([Math.round(width / 8), Math.round(height / 8)]);
          const errors = await blockErrors(jpeg, eighth);
          const lumaErrors = errors.map(([red, green, blue]) => 0.299 * red + 0.587 * green + 0.114 * blue);
          expect(Math.max(...lumaErrors.map(Math.abs))).toBeLessThan(1.5);
          // Halved chroma is one value for four blocks.
          expect(Math.max(...errors.flat().map(Math.abs))).toBeLessThan(isFull ? 2 : 20);
        },
      ),
    ));

  test.each(['2x1', '1x2', '4x1'])('reads %s sampling with restart markers', async (sampling) => {
    const jpeg = readFileSync(join(import.meta.dirname, 'jpeg', `restarts-${sampling}.jpg`));
    const eighth = eighthOf(jpeg)!;
    expectQuarters({ ...eighth, rgb: eighth.data });
  });

  test('leaves other layouts to sharp', async () => {
    for (const image of [
      card().jpeg({ progressive: true }),
      card().toColourspace('b-w').jpeg(),
      card().toColourspace('cmyk').jpeg(),
    ]) {
      expect(eighthOf(await image.toBuffer())).toBeUndefined();
    }
  });

  test('knows every cut file for damaged, and survives any changed byte', async () => {
    const jpeg = await grain(64, 48).jpeg().toBuffer();
    const { scanStart } = readJpegHeader(jpeg)!;
    const expected = eighthOf(jpeg);
    for (let length = scanStart; length < jpeg.length - 2; length++)
      expect(eighthOf(jpeg.subarray(0, length))).toBe('damaged');
    await fc.assert(
      fc.property(fc.nat(jpeg.length - 1), fc.nat(255), (at, value) => {
        const changed = Buffer.from(jpeg).fill(value, at, at + 1);
        if (readJpegHeader(changed)) eighthOf(changed);
      }),
      { numRuns: 1000 },
    );
    expect(eighthOf(jpeg)).toEqual(expected);
  });
});

describe.each([
  [600, 400],
  [3200, 1504],
])('a JPEG of %i × %i', async (width, height) => {
  const jpeg = await grain(width, height, 20).jpeg().toBuffer();
  const samsung = Buffer.from(jpeg);
  samsung[readJpegHeader(jpeg)!.scanStart - 2] = 0;
  const cut = (bytes: Buffer) => bytes.subarray(0, Math.floor(0.6 * bytes.length));

  test('cut at 60% shows what decodes, marked damaged', async () => {
    const { damaged, pixels } = await read(save('cut.jpg', cut(jpeg)));
    expect(damaged).toBe(true);
    const whole = await read(save('whole.jpg', jpeg));
    expect(Math.abs(pixels.rgb[0] - whole.pixels.rgb[0])).toBeLessThan(8);
    expect((await render(join(folder, 'cut.jpg'), { forExport: true, longSide: 100 })).mimeType).toBe('image/jpeg');
  });

  test('with its middle missing is damaged', async () => {
    expect((await read(save('a.jpg', Buffer.concat([cut(jpeg), jpeg.subarray(-100)])))).damaged).toBe(true);
  });

  test("with Samsung's Se = 0 is damaged only if it is cut too", async () => {
    expect((await read(save('a.jpg', samsung))).damaged).toBe(false);
    expect((await read(save('a.jpg', cut(samsung)))).damaged).toBe(true);
  });

  test('with a video after it, or stray bytes in its header, is sound', async () => {
    expect((await read(save('a.jpg', Buffer.concat([jpeg, Buffer.alloc(5000, 'ftypmp42')])))).damaged).toBe(false);
    const at = jpeg.indexOf(Buffer.of(0xff, 0xc0));
    const stray = Buffer.concat([jpeg.subarray(0, at), Buffer.alloc(3), jpeg.subarray(at)]);
    expect((await read(save('a.jpg', stray))).damaged).toBe(false);
  });
});

test('a camera’s JPEG whose data runs out in its last rows is damaged', async () => {
  const jpeg = await grain(3200, 1504, 20).jpeg().toBuffer();
  const middle = jpeg.length >> 1;
  const path = save('short.jpg', Buffer.concat([jpeg.subarray(0, middle), jpeg.subarray(middle + 600)]));
  expect(await read(path)).toMatchObject({ damaged: true });
});

describe('a JPEG with an embedded preview', () => {
  const reversed = COLOURS.toReversed();

  /** The preview has other colours than the picture, which shows which of them was decoded. */
  async function withPreview({ height = 480, type = 0x010002, edit = (picture: Buffer) => picture } = {}) {
    const picture = await card(1280, 960).jpeg().toBuffer();
    const preview = await card(640, height, reversed).jpeg().toBuffer();
    return save('camera.jpg', jpegWithPreview(picture, preview, { type, edit }));
  }
  const readNew = (path: string) => read(path, { shortcuts: true });
  const halved = async (path: string, options = {}) =>
    pixelsOf((await render(path, { reduction: 2, ...options })).path);

  test('shows and first indexes the preview, but exports the picture and reads that from then on', async () => {
    const path = await withPreview();
    expectQuarters(await halved(path), reversed);
    expectQuarters((await readNew(path)).pixels, reversed);
    expectQuarters((await readNew(path)).pixels);
    expectQuarters(await halved(path, { forExport: true }));
  });

  test.each([
    ['has been saved again', { edit: (picture: Buffer) => Buffer.concat([picture, Buffer.alloc(3)]) }],
    ['has another shape', { height: 360 }],
    ['lists a gain map', { type: 0 }],
  ])('shows and indexes the picture if it %s', async (_, options) => {
    const path = await withPreview(options);
    expectQuarters(await halved(path));
    expectQuarters((await readNew(path)).pixels);
  });

  test('is compared with a preview of any size, which may be framed a little differently', async () => {
    const scene = (seed: number) => drawScene({ seed, width: 2100, height: 1400 }).jpeg().toBuffer();
    const [picture, other] = [await scene(1), await scene(2)];
    const seemsDamaged = async (preview: Sharp) =>
      withPicture(save('camera.jpg', jpegWithPreview(picture, await preview.jpeg().toBuffer())), isDamaged);
    expect(await seemsDamaged(sharp(picture).resize(640, 432, { fit: 'contain' }))).toBe(false);
    expect(await seemsDamaged(sharp(picture).resize(1616, 1096, { fit: 'cover' }))).toBe(false);
    expect(await seemsDamaged(sharp(other).resize(1616))).toBe(true);
  });

  test('is damaged when its picture is, though the preview is sound', async () => {
    const path = await withPreview({ edit: (picture) => picture.fill('ffd9', 3000, 3002, 'hex') });
    expect(await readNew(path)).toMatchObject({ damaged: true });
  });

  test.each([
    ['data', withForeignData],
    ['tables', withBrokenTable],
  ])('is sound when only its preview has damaged %s', async (_, spoil) => {
    const [picture, preview] = await Promise.all([
      grain(1280, 960).jpeg().toBuffer(),
      grain(640, 480).jpeg().toBuffer(),
    ]);
    const path = save('camera.jpg', jpegWithPreview(picture, spoil(preview)));
    const [spoilt, bare] = [await readNew(path), await read(save('bare.jpg', picture))];
    expect(spoilt.damaged).toBe(false);
    expect(Buffer.compare(spoilt.pixels.rgb, bare.pixels.rgb)).toBe(0);
    expect((await halved(path)).width).toBe(640);
  });
});

describe('sizes', () => {
  test.each([
    [1, 1, 1, 1],
    [384, 256, 384, 256],
    [1600, 1200, 512, 384],
    [15_000, 1500, 1875, 188],
    [790, 36_861, 99, 4608],
  ])('%i × %i has a thumbnail of %i × %i', async (width, height, ...expected) => {
    const photo = await read(save('a.jpg', await card(width, height).jpeg({ optimiseCoding: false }).toBuffer()));
    expect([photo.width, photo.height]).toEqual([width, height]);
    const thumbnail = await pixelsOf(photo.thumbnail);
    expect([thumbnail.width, thumbnail.height]).toEqual(expected);
  });

  test('a 30,000 × 9,000 panorama is indexed in a fraction of its size in memory', async () => {
    const path = join(folder, 'panorama.jpg');
    await card(30_000, 9000).jpeg({ optimiseCoding: false }).toFile(path);
    const before = process.resourceUsage().maxRSS;
    const { pixels } = await read(path);
    expect([pixels.width, pixels.height]).toEqual([800, 240]);
    expectQuarters(pixels);
    expect(process.resourceUsage().maxRSS - before).toBeLessThan(200_000);
  });

  test('past the limit, a picture is refused from its header', async () => {
    const jpeg = await card().jpeg().toBuffer();
    jpeg.writeUInt32BE(40_000 * 65_536 + 50_000, jpeg.indexOf(Buffer.of(0xff, 0xc0)) + 5);
    await expect(read(save('a.jpg', jpeg))).rejects.toMatchObject({
      code: 'too-large',
      message: 'The picture is 50000 × 40000 pixels. The limit is 1 gigapixel.',
    });
    const png = await card().png().toBuffer();
    png.writeUInt32BE(50_000, 16);
    png.writeUInt32BE(40_000, 20);
    png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
    await expect(read(save('a.png', png))).rejects.toMatchObject({ code: 'too-large' });
  });

  test('a format that is decoded whole has a lower limit', async () => {
    const psd = Buffer.from('38425053 0001 000000000000 0003 00007530 00007530 0008 0003'.replaceAll(' ', ''), 'hex');
    await expect(read(save('a.psd', psd))).rejects.toMatchObject({
      code: 'too-large',
      message: expect.stringContaining('250 megapixels'),
    });
  });

  test('a file too large to hold is streamed, with the same hash', async () => {
    const path = save('large.tif', await card().tiff({ compression: 'lzw' }).toBuffer());
    truncateSync(path, 270 << 20);
    const { hash, pixels } = await read(path);
    expectQuarters(pixels);
    expect(hash).toBe(await hashFile(path));
  });
});

describe('bad files', () => {
  test.each([
    ['', 'The file is empty.'],
    ['Dear Ann,', 'The file is not a picture in any format that Tessera reads.'],
    ['<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', 'not a picture'],
    ['\xff\xd8\xff\xe0 and then nothing', 'This JPEG file is damaged'],
    ['\x89PNG\r\n\x1a\n and then nothing', 'This PNG file is damaged'],
    ['\0\0\0\x18ftypheic\0\0\0\0mif1heic', 'This HEIC file is damaged'],
    ['FUJIFILMCCD-RAW 0201', 'This RAW file is damaged'],
    ['8BPS\0\x01', 'This Photoshop file is damaged'],
  ])('%j is refused with a reason', async (contents, reason) => {
    await expect(read(save('a.jpg', Buffer.from(contents, 'latin1')))).rejects.toMatchObject({
      code: 'unreadable',
      message: expect.stringContaining(reason),
    });
  });

  test('a cut PNG shows what decodes, marked damaged', async () => {
    const png = await grain(300, 200).png().toBuffer();
    expect((await read(save('a.png', png.subarray(0, png.length >> 1)))).damaged).toBe(true);
  });

  test('system errors keep their code', async () => {
    await expect(read(join(folder, 'missing.jpg'))).rejects.toMatchObject({ code: 'ENOENT' });
    const path = save('a.jpg', await card().jpeg().toBuffer());
    await expect(readPhoto(path, path)).rejects.toMatchObject({ code: 'ENOTDIR' });
  });
});

test('the hash is the start of the SHA-256, however it is reached', async () => {
  const jpeg = await card().jpeg().toBuffer();
  const expected = createHash('sha256').update(jpeg).digest('hex').slice(0, 32);
  const path = save('a.jpg', jpeg);
  expect([(await read(path)).hash, await hashFile(path)]).toEqual([expected, expected]);
});

test('only a true sRGB profile is skipped', async () => {
  const profileOf = async (name: string) =>
    (await sharp(await card().withIccProfile(name).jpeg().toBuffer()).metadata()).icc!;
  expect(isSrgb(await profileOf('srgb'))).toBe(true);
  const linear = profileOfCodePoints(1, 8)!;
  expect([await profileOf('p3'), await profileOf('cmyk'), linear, Buffer.alloc(200)].map(isSrgb)).toEqual([
    false,
    false,
    false,
    false,
  ]);
});
