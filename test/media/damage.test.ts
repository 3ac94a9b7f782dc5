import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { dataOf, readHeif } from '../../src/main/media/formats/heifItems.ts';
import { card, expectQuarters, setUpFiles } from './card.ts';
import { convert } from './containers.ts';
import { rawFile } from './rawFiles.ts';

const { save, read } = setUpFiles();

const healthOf = (bytes: Buffer) =>
  read(save('a.jpg', bytes)).then(
    ({ damaged }) => (damaged ? 'damaged' : 'sound'),
    ({ code }) => code,
  );
const NOT_SOUND = /^(damaged|unreadable)$/;

function noise(frames: number) {
  const rgb = createHash('shake128', { outputLength: 64 * 64 * 3 * frames }).digest();
  return sharp(rgb, { raw: { width: 64, height: 64 * frames, channels: 3, pageHeight: 64 } });
}

test.each([
  ['gif', 1],
  ['gif', 3],
  ['webp', 1],
  ['webp', 3],
  ['avif', 1],
] as const)('a cut %s of %i frames is not sound', async (type, frames) => {
  const whole = await noise(frames).toFormat(type, { effort: 1 }).toBuffer();
  expect(await healthOf(whole)).toBe('sound');
  for (const share of [0.3, 0.6, 0.95]) {
    expect(await healthOf(whole.subarray(0, share * whole.length))).toMatch(NOT_SOUND);
  }
});

test('a GIF that lacks only its last byte is sound', async () => {
  expect(await healthOf((await noise(3).gif().toBuffer()).subarray(0, -1))).toBe('sound');
});

test.each([[[900]], [[]]])('a cut tiled DNG with previews of %j px is not sound', async (previews) => {
  const whole = await rawFile({ previews, isTiled: true });
  expect(await healthOf(whole)).toBe('sound');
  expect(await healthOf(whole.subarray(0, -1000))).toMatch(NOT_SOUND);
});

test.each<[string, (picture: Buffer) => unknown]>([
  ['zeros', (picture) => picture.fill(0, picture.length >> 2, picture.length >> 1)],
  ['erased memory', (picture) => picture.fill(0xff, picture.length >> 2, (picture.length >> 2) + 256)],
  ['another file’s bytes', (picture) => picture.fill('Dear all, ', 0, picture.length >> 1)],
])('a HEIC with %s in its picture is damaged, though its thumbnail decodes', async (_, spoil) => {
  const bytes = readFileSync(join(import.meta.dirname, 'heic', 'phone.heic'));
  expect(await healthOf(bytes)).toBe('sound');
  spoil(dataOf(readHeif(bytes).primary!));
  expect(await healthOf(bytes)).toBe('damaged');
});

describe('a small file that claims 15,000 × 15,000 pixels or more', () => {
  const SIDE = 15_000;
  const claimInJpeg = (bytes: Buffer, frame: number) =>
    bytes.writeUInt32BE(20_000 * 65_537, bytes.indexOf(Buffer.of(0xff, frame)) + 5);

  test.each<[string, () => Promise<Buffer>, (bytes: Buffer) => unknown]>([
    ['progressive JPEG', () => card().jpeg({ progressive: true }).toBuffer(), (bytes) => claimInJpeg(bytes, 0xc2)],
    ['baseline JPEG', () => card().jpeg().toBuffer(), (bytes) => claimInJpeg(bytes, 0xc0)],
    [
      'interlaced PNG',
      () => card().png({ progressive: true }).toBuffer(),
      (bytes) => {
        for (const at of [16, 20]) bytes.writeUInt32BE(SIDE, at);
        bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
      },
    ],
    [
      'GIF',
      () => card().gif().toBuffer(),
      (bytes) => [6, bytes.indexOf(',\0\0\0\0') + 5].map((at) => bytes.writeUInt32LE(SIDE * 65_537, at)),
    ],
    [
      'lossless WebP',
      () => card().webp({ lossless: true }).toBuffer(),
      (bytes) => bytes.writeUInt32LE((SIDE - 1) * 16_385, bytes.indexOf('VP8L') + 9),
    ],
    [
      'AVIF',
      () => card().avif({ effort: 1 }).toBuffer(),
      (bytes) => [8, 12].map((at) => bytes.writeUInt32BE(SIDE, bytes.indexOf('ispe') + at)),
    ],
    [
      'HEIC',
      async () => readFileSync(join(import.meta.dirname, 'heic', 'named-p3.heic')),
      (bytes) => [8, 12].map((at) => bytes.writeUInt32BE(SIDE, bytes.indexOf('ispe') + at)),
    ],
    [
      'TIFF',
      () => card().tiff({ compression: 'deflate' }).toBuffer(),
      (bytes) => [0, 1].map((entry) => bytes.writeUInt16LE(SIDE, bytes.readUInt32LE(4) + 10 + 12 * entry)),
    ],
    ['PSD', () => convert(card(8, 8), 'PSD'), (bytes) => [14, 18].map((at) => bytes.writeUInt32BE(SIDE, at))],
    ['BMP', () => convert(card(8, 8), 'BMP'), (bytes) => [18, 22].map((at) => bytes.writeUInt32LE(SIDE, at))],
  ])('is refused from its header: %s', async (_name, write, claim) => {
    const bytes = await write();
    claim(bytes);
    await expect(read(save('a.jpg', bytes))).rejects.toMatchObject({
      code: 'unreadable',
      message: expect.stringMatching(/claims \d+ × \d+ pixels, but holds far too little data/),
    });
  });
});

test.each(['jpeg', 'png'] as const)('a large %s that is packed as tightly as can be still opens', async (type) => {
  const image = card(9000, 6000).toFormat(type, { progressive: type === 'jpeg', compressionLevel: 9 });
  const { pixels, damaged } = await read(save('a.jpg', await image.toBuffer()));
  expect(damaged).toBe(false);
  expectQuarters(pixels);
});
