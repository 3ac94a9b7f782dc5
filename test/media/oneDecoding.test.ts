import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Sharp } from 'sharp';
import { expect, test, vi } from 'vitest';
import { thumbnailPath } from '../../src/main/media/fileNames.ts';
import { readPhoto } from '../../src/main/media/photo.ts';
import { load } from '../../src/main/media/pipeline.ts';
import { drawScene } from '../support/pictures.ts';
import { expectQuarters, setUpFiles, storedCard } from './card.ts';
import { cameraFiles } from './jpegWithPreview.ts';

const { folder, save, read, tag } = setUpFiles();
const decodings = vi.hoisted(() => ({ inputs: [] as unknown[] }));
vi.mock('sharp', async (original) => {
  const { default: sharp } = await original<{ default }>();
  const noting = (input, options) => {
    const image = sharp(input, options);
    const { toBuffer } = image;
    image.toBuffer = (...args) => {
      decodings.inputs.push(options?.raw ? 'pixels' : input?.length);
      return toBuffer.apply(image, args);
    };
    return image;
  };
  return { default: Object.assign(noting, sharp) };
});

const along = { longSide: 800, run: async (_, reduced) => reduced };
const scene = () => drawScene({ width: 1100, height: 700 });

async function readBothWays(path: string) {
  const alone = await read(path);
  rmSync(alone.thumbnail);
  decodings.inputs = [];
  const shared = await readPhoto(path, folder, { along, shortcuts: true });
  return { alone, shared, times: decodings.inputs.filter((length) => length === readFileSync(path).length).length };
}

test.each<[string, (image: Sharp) => Sharp, number]>([
  ['a.png', (image) => image.png(), 1],
  ['palette.png', (image) => image.png({ palette: true, effort: 1 }), 1],
  ['transparent.png', (image) => image.ensureAlpha(0.5).png(), 1],
  ['turned.tif', (image) => image.withMetadata({ orientation: 6 }).tiff(), 1],
  ['a.avif', (image) => image.avif({ effort: 0 }), 1],
  ['wide gamut.png', (image) => image.withIccProfile('p3').png(), 2],
  ['deep.png', (image) => image.toColourspace('rgb16').png(), 2],
  ['a.webp', (image) => image.webp({ effort: 0 }), 2],
])(
  '%s, which only its pixels identify, has the same thumbnail with other work as alone',
  async (name, encode, times) => {
    const { alone, shared, ...counted } = await readBothWays(save(name, await encode(scene()).toBuffer()));
    expect(shared.codedChecksum).toBeUndefined();
    expect(Buffer.compare(shared.pixels.rgb, alone.pixels.rgb)).toBe(0);
    expect(counted.times).toBe(times);
  },
);

test('one decoding of a JPEG gives its thumbnail and the larger picture, both upright', async () => {
  const jpeg = await storedCard(6, 2400, 1600).withMetadata({ orientation: 6 }).jpeg().toBuffer();
  const { alone, shared, times } = await readBothWays(save('a.jpg', jpeg));
  expect(times).toBe(1);
  expect([shared.pixels.width, shared.along.pixels.width]).toEqual([alone.pixels.width, 849]);
  for (const pixels of [shared.pixels, shared.along.pixels]) expectQuarters(pixels);
  expect(shared.codedChecksum).toBe(alone.codedChecksum);
});

test('a small JPEG is still its own thumbnail, and a second copy gets no other work', async () => {
  const jpeg = await drawScene().jpeg().toBuffer();
  const { shared } = await readBothWays(save('small.jpg', jpeg));
  expect(readFileSync(thumbnailPath(folder, shared.hash)).equals(jpeg)).toBe(true);
  expect((await readPhoto(save('copy.jpg', jpeg), folder, { along })).along).toBeUndefined();
});

test.each(['jpeg', 'png'] as const)('a cut %s is damaged either way, and has no checksum', async (format) => {
  const whole = await scene().toFormat(format).toBuffer();
  const { alone, shared } = await readBothWays(save(`cut.${format}`, whole.subarray(0, whole.length / 2)));
  for (const photo of [alone, shared]) expect(photo).toMatchObject({ damaged: true, codedChecksum: undefined });
});

test('a checksum outlasts metadata and previews, but not a turn or another picture', async () => {
  const checksumOf = async (bytes: Buffer, name: string, ...tags: string[]) =>
    (await read(tags.length > 0 ? await tag(save(name, bytes), ...tags) : save(name, bytes))).codedChecksum;
  const { whole, bare } = await cameraFiles();
  const checksum = await checksumOf(whole, 'whole.jpg');
  expect(checksum).toBeGreaterThan(0);
  expect(await checksumOf(bare, 'bare.jpg')).toBe(checksum);
  expect(await checksumOf(whole, 'stripped.jpg', '-all=')).toBe(checksum);
  expect(await checksumOf(whole, 'turned.jpg', '-Orientation#=3')).not.toBe(checksum);
  const spotted = load(bare).composite([
    { input: { create: { width: 1, height: 1, channels: 3, background: 'black' } } },
  ]);
  expect(await checksumOf(await spotted.jpeg().toBuffer(), 'spotted.jpg')).not.toBe(
    await checksumOf(await load(bare).jpeg().toBuffer(), 'saved.jpg'),
  );

  const [phone, tiles] = ['phone', 'tiles'].map((name) => readFileSync(join(import.meta.dirname, `heic/${name}.heic`)));
  const ofHeic = await checksumOf(phone, 'phone.heic');
  expect(await checksumOf(phone, 'titled.heic', '-XMP:Title=Lake')).toBe(ofHeic);
  expect(await checksumOf(tiles, 'tiles.heic')).not.toBe(ofHeic);
});
