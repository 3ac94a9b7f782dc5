import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { loadFFmpeg } from '../../src/main/media/ffmpeg.ts';
import { dataOf, readHeif } from '../../src/main/media/formats/heifItems.ts';
import { decodeWithMagick } from '../../src/main/media/formats/magick.ts';
import { yuvToRgb } from '../../src/main/media/formats/yuvToRgb.ts';
import { COLOURS, expectQuarters, pixelsOf, setUpFiles } from './card.ts';

vi.mock('../../src/main/media/ffmpeg.ts', { spy: true });
vi.mock('../../src/main/media/formats/magick.ts', { spy: true });
afterEach(() => void vi.resetAllMocks());

const { save, read, render } = setUpFiles();
const folder = join(import.meta.dirname, 'heic');
const bytesOf = (name: string) => readFileSync(join(folder, name));
const NAMES = readdirSync(folder).filter((name) => name.endsWith('.heic'));
const SIZES = {
  'cropped.heic': [37, 27],
  'phone.heic': [1024, 768],
  'small-thumbnail.heic': [1024, 768],
  'tiles.heic': [203, 151],
  'transparent-tiles.heic': [150, 100],
};

function coloursOf(name: string) {
  if (name === 'grey.heic') return [101, 131, 92, 186].map((level) => [level, level, level]);
  return name.startsWith('transparent') ? COLOURS.with(0, [255, 255, 255]) : COLOURS;
}

async function expectCard(name: string) {
  const path = join(folder, name);
  const photo = await read(path);
  const shown = await pixelsOf((await render(path)).path);
  const size = SIZES[name] ?? [96, 64];
  expect([photo.width, photo.height, photo.damaged]).toEqual([...size, false]);
  expect([shown.width, shown.height]).toEqual(size);
  for (const pixels of [photo.pixels, shown]) expectQuarters(pixels, coloursOf(name));
}

describe.each(NAMES)('%s is upright and in the right colours', (name) => {
  test('with FFmpeg alone', async () => {
    await expectCard(name);
    expect(decodeWithMagick).not.toHaveBeenCalled();
  });

  test('where FFmpeg does not load', async () => {
    vi.mocked(loadFFmpeg).mockRejectedValue(new Error('No binary for this system'));
    await expectCard(name);
    expect(decodeWithMagick).toHaveBeenCalled();
  });
});

test.each([
  ['phone.heic', '4:2:0'],
  ['ten-bit-422.heic', '4:4:4'],
  ['rgb.heic', '4:4:4'],
  ['transparent.heic', '4:4:4'],
])('%s is shown with no less colour detail than it has', async (name, expected) => {
  const { chromaSubsampling } = await sharp((await render(join(folder, name))).path).metadata();
  expect(chromaSubsampling).toBe(expected);
});

test.each([1, 2, 4, 8])('tiles meet when they are reduced by %i', async (reduction) => {
  const pixels = await pixelsOf((await render(join(folder, 'tiles.heic'), { reduction })).path);
  expect([pixels.width, pixels.height]).toEqual([203, 151].map((side) => Math.ceil(side / reduction)));
  expectQuarters(pixels, COLOURS, 8);
});

test('a tile that does not decode costs only its own pixels', async () => {
  const bytes = bytesOf('tiles.heic');
  dataOf(readHeif(bytes).primary!.references.dimg!.at(-1)!).fill('Dear all, ');
  const { damaged, pixels } = await read(save('a.heic', bytes));
  expect(damaged).toBe(true);
  expectQuarters(pixels);
  // The last tile is stored at the bottom right, which this orientation puts at the top left.
  expect([...pixels.rgb.subarray(0, 3)]).toEqual([128, 128, 128]);
});

test('the conversion to RGB is within a level of BT.709’s formulas', async () => {
  const level = fc.integer({ min: 0, max: 255 });
  await fc.assert(
    fc.property(level, level, level, fc.boolean(), fc.constantFrom(1, 2), (y, cb, cr, isFullRange, reduction) => {
      const planes = [Buffer.alloc(36 * 2, y), Buffer.alloc(18, cb), Buffer.alloc(18, cr)];
      const size = { width: 36 / reduction, height: 2 / reduction };
      const { pixels } = yuvToRgb({ planes, strides: [36, 18, 18], matrix: 1, isFullRange }, size, reduction)!;
      const luma = isFullRange ? y : ((y - 16) * 255) / 219;
      const [u, v] = [cb, cr].map((value) => (value - 128) * (isFullRange ? 1 : 255 / 224));
      const wanted = [luma + 1.5748 * v, luma - 0.1873 * u - 0.4681 * v, luma + 1.8556 * u];
      const errors = [...pixels].map((value, at) => Math.abs(value - Math.min(255, Math.max(0, wanted[at % 3]))));
      expect(Math.max(...errors)).toBeLessThan(0.6);
    }),
  );
});

test('a file with any bytes changed is read or refused', async () => {
  const whole = bytesOf('transparent-tiles.heic');
  const change = fc.tuple(fc.integer({ min: 24, max: whole.length - 1 }), fc.integer({ min: 0, max: 255 }));
  await fc.assert(
    fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 3 }), async (changes) => {
      const bytes = Buffer.from(whole);
      for (const [at, value] of changes) bytes[at] = value;
      const outcome = await read(save('a.heic', bytes)).then(
        ({ type }) => type,
        ({ code }) => code,
      );
      expect(outcome).toMatch(/^(heic|unreadable|too-large)$/);
    }),
    { numRuns: 40 },
  );
});
