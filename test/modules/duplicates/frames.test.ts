import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { hasSeveralPictures } from '../../../src/main/modules/duplicates/frames.ts';
import { drawScene, writeFile } from '../../support/pictures.ts';

const folder = mkdtempSync(join(tmpdir(), 'tessera-'));
afterAll(() => rmSync(folder, { recursive: true }));
const check = (bytes) => hasSeveralPictures(writeFile(join(folder, 'picture'), bytes));
const scene = () => drawScene({ width: 32, height: 32 });

test('a PNG that announces an animation is told from a still', async () => {
  const still = await scene().png().toBuffer();
  const control = Buffer.from('\0\0\0\x08acTL\0\0\0\x02\0\0\0\0....', 'latin1');
  control.writeUInt32BE(crc32(control.subarray(4, 16)), 16);
  const afterHeader = 33;
  const animated = Buffer.concat([still.subarray(0, afterHeader), control, still.subarray(afterHeader)]);
  expect([await check(still), await check(animated)]).toEqual([false, true]);
});

test('an AVIF that announces a sequence is told from a still', async () => {
  const still = await scene().avif({ effort: 0 }).toBuffer();
  const sequence = Buffer.from(still).fill('avis', 8, 12);
  expect([await check(still), await check(sequence)]).toEqual([false, true]);
});

test('a TIFF with Photoshop’s layers is told from a flat one', async () => {
  const flat = await scene().tiff().toBuffer();
  const layered = Buffer.concat([flat, Buffer.from('Adobe Photoshop Document Data Block\0MIB8ryaL')]);
  expect([await check(flat), await check(layered)]).toEqual([false, true]);
});
