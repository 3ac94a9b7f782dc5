import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp, { type Sharp } from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { alterations, drawStatement, originalOf, reductions } from '../../../bench/common/lookalikes.ts';
import { hashFile } from '../../../src/main/media/photoFile.ts';
import { compareFiles } from '../../../src/main/modules/duplicates/compareFiles.ts';
import { seededRandom } from '../../../src/shared/random.ts';
import { drawScene, writeFile } from '../../support/pictures.ts';
import { withGrain } from './support.ts';

const folder = mkdtempSync(join(tmpdir(), 'tessera-'));
afterAll(() => rmSync(folder, { recursive: true }));
let written = 0;

async function fileOf(image: Sharp) {
  const path = writeFile(join(folder, String(written++)), await image.toBuffer());
  return { path, hash: await hashFile(path) };
}

async function explains(reference: Sharp, copy: Sharp, maxStripPixels?: number) {
  return (await compareFiles({ reference: await fileOf(reference), copy: await fileOf(copy) }, maxStripPixels))
    .isExplained;
}

const SIZE = { width: 413, height: 301 };
const photo = async (seed: number) => (await withGrain(drawScene({ seed, ...SIZE }), seed)).jpeg({ quality: 92 });

test.each([1, 2, 3])('every reduction is explained by its original, and no alteration is (seed %i)', async (seed) => {
  const random = seededRandom(seed);
  const reference = await fileOf(await photo(seed));
  const original = await originalOf(reference.path);
  const explained: string[] = [];
  for (const [kind, make] of Object.entries({ ...reductions, ...alterations })) {
    const copy = await fileOf(await make(original, random));
    if ((await compareFiles({ reference, copy })).isExplained) explained.push(kind);
  }
  expect(explained).toEqual(Object.keys(reductions));
});

test.each<[string, (page: Sharp) => Sharp]>([
  ['a PNG', (page) => page.png()],
  ['a JPEG', (page) => page.jpeg({ quality: 80 })],
  ['a poor JPEG', (page) => page.jpeg({ quality: 35 })],
  ['a WebP', (page) => page.webp()],
  ['a PNG two pixels narrower', (page) => page.resize(798).png()],
  ['a JPEG at two thirds', (page) => page.resize(533).jpeg()],
])('one stroke of one digit shows in %s', async (_, save) => {
  const saved = async (total: string) => save(sharp(await drawStatement(total).png().toBuffer()));
  const verdicts: boolean[] = [];
  for (const total of ['1288', '1286', '1208'])
    verdicts.push(await explains(drawStatement('1288').png(), await saved(total)));
  expect(verdicts).toEqual([true, false, false]);
});

test.each([
  [800, 95],
  [600, 90],
  [600, 70],
])('so does a stroke of grey type in a WebP %i pixels wide, of quality %i', async (width, quality) => {
  const faded = (total: string) => drawStatement(total).linear(0.55, 115).png().toBuffer();
  const verdicts: boolean[] = [];
  for (const total of ['1288', '1286'])
    verdicts.push(
      await explains(
        sharp(await faded('1288')),
        sharp(await faded(total))
          .resize(width)
          .webp({ quality }),
      ),
    );
  expect(verdicts).toEqual([true, false]);
});

test('a page is known beside a picture and on grainy paper, and a photo is none', async () => {
  const picture = { input: await (await photo(1)).toBuffer(), left: 380, top: 80 };
  const images = [
    drawStatement('1288').composite([picture]),
    await withGrain(drawStatement('1288'), 1, 5),
    await photo(1),
  ];
  const verdicts: boolean[] = [];
  for (const image of images) {
    const reference = await fileOf(image.png());
    const copy = await fileOf(sharp(reference.path).resize(340).jpeg());
    verdicts.push((await compareFiles({ reference, copy })).isPage);
  }
  expect(verdicts).toEqual([true, true, false]);
});

test('two frames that differ only in their grain do not explain each other', async () => {
  const frame = async (seed: number) => (await withGrain(drawScene(SIZE), seed, 3)).jpeg({ quality: 85 });
  expect(await explains(await frame(1), await frame(2))).toBe(false);
});

test('a picture is compared upright, whichever way either file stores it', async () => {
  const pixels = await (await photo(1)).toBuffer();
  for (let orientation = 1; orientation <= 8; orientation++) {
    const stored = sharp(pixels).withMetadata({ orientation }).jpeg({ quality: 90 });
    const upright = sharp(await stored.toBuffer()).autoOrient();
    const uprightPixels = await upright.clone().png().toBuffer();
    const storedSideways = sharp(uprightPixels).rotate(270).withMetadata({ orientation: 6 }).jpeg();
    expect([
      await explains(stored, upright.resize(200).jpeg()),
      await explains(stored, storedSideways),
      await explains(stored, sharp(pixels).jpeg()),
    ]).toEqual([true, true, orientation === 1]);
  }
});

test('a wide-gamut original explains a copy that was converted, and one that lost its profile', async () => {
  const wide = await sharp(await (await photo(1)).toBuffer())
    .withIccProfile('p3')
    .jpeg({ quality: 95 })
    .toBuffer();
  const original = () => sharp(wide).keepIccProfile().jpeg({ quality: 95 });
  for (const copy of [sharp(wide), sharp(wide).keepIccProfile(), sharp(wide, { ignoreIcc: true })])
    expect(await explains(original(), copy.resize(300).jpeg())).toBe(true);
});

test('a picture that is compared in strips is compared to its end', async () => {
  const small = async (total: string) =>
    sharp(await drawStatement(total).png().toBuffer())
      .resize(700)
      .jpeg();
  expect(await explains(drawStatement('1288').png(), await small('1288'), 100_000)).toBe(true);
  expect(await explains(drawStatement('1288').png(), await small('1286'), 100_000)).toBe(false);
});

test('a file that no longer has its hash is not compared', async () => {
  const [reference, other] = [await fileOf(await photo(1)), await fileOf(await photo(2))];
  await expect(compareFiles({ reference, copy: { ...other, hash: reference.hash } })).rejects.toThrow('has changed');
});
