import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { serve, startHub } from '../models/hub.ts';
import { type App, setUpBrowser } from '../support/browser.ts';
import { drawScene, writeFile, writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { press } from './browsing.ts';
import {
  best,
  button,
  dropFile,
  examplesIn,
  namesOf,
  pastePicture,
  photo,
  radio,
  results,
  rightClick,
  tray,
} from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder, outside } = temporaryFolders();
const size = { width: 480, height: 320 };
let page: App['page'];
let hub: Awaited<ReturnType<typeof startHub>>;

const cut = (seed: number, left: number, top: number, width: number, height: number) =>
  drawScene({ seed, ...size })
    .extract({ left, top, width, height })
    .png()
    .toBuffer();

async function pasted(seed: number, input: Buffer, left: number, top: number, shape = size) {
  return drawScene({ seed, ...shape })
    .composite([{ input, left, top }])
    .png()
    .toBuffer();
}

beforeAll(async () => {
  const write = (name: string, bytes: Buffer) => writeFile(join(folder, name), bytes);
  for (let seed = 10; seed < 22; seed++) await writePhoto(join(folder, `other-${seed}.jpg`), { seed, ...size });
  await writePhoto(join(folder, 'query.jpg'), { seed: 1, ...size });
  const corner = await cut(1, 0, 0, 240, 160);
  write('in-place.png', await pasted(2, corner, 0, 0));
  // Stored on its side, with the tag that turns it upright.
  const portrait = await pasted(3, corner, 60, 300, { width: 320, height: 480 });
  write(
    'moved.jpg',
    await sharp(portrait).rotate(270).withMetadata({ orientation: 6 }).jpeg({ quality: 90 }).toBuffer(),
  );
  await writePhoto(join(folder, 'layout-a.jpg'), { seed: 4, ...size });
  write(
    'layout-b.png',
    await drawScene({ seed: 4, ...size })
      .blur(3)
      .png()
      .toBuffer(),
  );
  await writePhoto(join(folder, 'whole.jpg'), { seed: 5, ...size });
  write('part.png', await cut(5, 192, 64, 240, 192));
  await writePhoto(join(folder, 'panorama.jpg'), { seed: 6, width: 1200, height: 300 });
  hub = await startHub(serve(new Uint8Array(9000), 5000, 'stall'));
  ({ page } = await openApp({ folders: [folder], browser: { viewport: { width: 1400, height: 1000 } } }));
  return hub.close;
});

async function start(name: string, item: string) {
  await button(page, 'All photos').click();
  await rightClick(photo(page, name), item);
}

const quadrant = (name: string) => button(page, `Quadrant ${name}`);
const pressed = () => namesOf(page.getByRole('group', { name: 'Quadrants' }).locator('[aria-pressed=true]'));
const stage = (name: string) => page.getByRole('img', { name });

async function fractionsOf(inner: Locator, outer: Locator) {
  const [a, b] = [(await inner.boundingBox())!, (await outer.boundingBox())!];
  return [(a.x - b.x) / b.width, (a.y - b.y) / b.height, a.width / b.width, a.height / b.height];
}
const outlineOn = (name: string) => fractionsOf(photo(page, name).locator('[data-shape]'), photo(page, name));
const rectangleOn = (name: string) => fractionsOf(button(page, 'Selected rectangle'), stage(name));
const near = (rect: number[], digits = 1) => rect.map((fraction) => expect.closeTo(fraction, digits));

async function drag(name: string, from: number[], to: number[]) {
  const { x, y, width, height } = (await stage(name).boundingBox())!;
  await page.mouse.move(x + from[0] * width, y + from[1] * height);
  await page.mouse.down();
  await page.mouse.move(x + to[0] * width, y + to[1] * height, { steps: 4 });
  await page.mouse.up();
}

test('Find similar layout, and two presets side by side', async () => {
  await start('layout-a.jpg', 'Find similar layout');
  await expect.poll(() => best(page)).toEqual(['layout-b.png']);
  await button(page, 'Advanced').click();
  await page.getByText('Compare side by side').click();
  const first = page.getByRole('group', { name: 'First method' });
  await first.getByRole('combobox', { name: 'Preset' }).selectOption({ label: 'Lu' });
  await first.getByRole('combobox', { name: 'δ' }).selectOption('l1');
  await page.getByText(/of the best \d+ in both/).waitFor();
  await expect.poll(() => best(page)).toEqual(['layout-b.png']);
  expect((await namesOf(results(page, 'Compared results')))[0]).toBe('layout-b.png');
  await expectNoFaults(page);
  await button(page, 'All photos').click();
  await page.keyboard.press('Alt+ArrowLeft');
  await results(page, 'Compared results').first().waitFor();
  await button(page, 'Save search').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Two methods');
  await page.keyboard.press('Enter');
  await button(page, 'Saved search').waitFor();
  await button(page, 'All photos').click();
  await button(page, 'Two methods').click();
  await results(page, 'Compared results').first().waitFor();
  await button(page, 'Stop comparing').click();
  await expect.poll(() => results(page, 'Compared results').count()).toBe(0);
});

test('Find the original outlines the part', async () => {
  await start('part.png', 'Find the original');
  await expect.poll(() => best(page)).toEqual(['whole.jpg']);
  expect(await outlineOn('whole.jpg')).toEqual(near([0.4, 0.2, 0.5, 0.6]));
});

test('a pasted or dropped crop finds its original, and a stranger finds similar photos', async () => {
  await button(page, 'All photos').click();
  await pastePicture(page, await cut(12, 48, 96, 264, 176));
  await expect.poll(() => best(page)).toEqual(['other-12.jpg']);
  expect(await outlineOn('other-12.jpg')).toEqual(near([0.1, 0.3, 0.55, 0.55]));
  await dropFile(results(page).first(), writeFile(join(outside, 'crop.png'), await cut(15, 200, 20, 250, 200)));
  await expect.poll(() => best(page)).toEqual(['other-15.jpg']);

  await button(page, 'All photos').click();
  await dropFile(photo(page, 'query.jpg'), await writePhoto(join(outside, 'stranger.jpg'), { seed: 99 }));
  await expect.poll(() => examplesIn(page, 'More like')).toEqual(['stranger.jpg']);
});

test('a quadrant is found in its place, and anywhere on a turned portrait', async () => {
  await start('query.jpg', 'Search a region');
  await page.getByRole('heading', { name: 'Select a part of the photo' }).waitFor();
  expect(await radio(page, 'Anywhere').isChecked()).toBe(true);
  await quadrant('00').click();
  await radio(page, 'Same position').click();
  await expect.poll(() => best(page)).toEqual(['in-place.png']);
  expect(await outlineOn('in-place.png')).toEqual(near([0, 0, 0.5, 0.5]));
  await radio(page, 'Anywhere').click();
  await expect.poll(async () => (await best(page, 2)).sort()).toEqual(['in-place.png', 'moved.jpg']);
  expect(await outlineOn('moved.jpg')).toEqual(near([60 / 320, 300 / 480, 240 / 320, 160 / 480]));

  await press(page, 'ControlOrMeta+s', 'Enter');
  await button(page, 'Saved search').waitFor();
  await button(page, 'All photos').click();
  await button(page, 'A region of query.jpg').click();
  await expect.poll(pressed).toEqual(['Quadrant 00']);
  expect(await radio(page, 'Anywhere').isChecked()).toBe(true);

  await button(page, 'Add region to More like').click();
  await expect.poll(() => examplesIn(page, 'More like')).toContain('A region of query.jpg');
});

test('quadrants are swept, mixed across levels and weighted, and marks shift the weights', async () => {
  await start('query.jpg', 'Search a region');
  await quadrant('00').click();
  await radio(page, 'Same position').click();
  await radio(page, '4×4').click();
  await page.keyboard.down('Shift');
  await drag('query.jpg', [0.6, 0.9], [0.9, 0.9]);
  await page.keyboard.up('Shift');
  expect(await pressed()).toEqual(['000', '001', '002', '003', '032', '033'].map((name) => `Quadrant ${name}`));
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(pressed).toHaveLength(4);
  await quadrant('033').click();
  await radio(page, '2×2').click();
  expect(await quadrant('03').getAttribute('aria-pressed')).toBe('mixed');

  const weights = tray(page, 'How much each part counts');
  const shares = async () => (await weights.textContent())!.match(/\d+%/g)!.map((text) => Number.parseInt(text, 10));
  expect(await shares()).toEqual([50, 50]);
  await photo(page, 'in-place.png').hover();
  await button(page, 'More like this').click();
  await expect.poll(() => examplesIn(page, 'Marked More like')).toEqual(['A region of in-place.png']);
  await expect.poll(async () => (await shares())[1]).toBeGreaterThan(50);
  await expectNoFaults(page);
});

test('a rectangle is drawn, moved and resized on a panorama, and one too small gets a hint', async () => {
  await start('panorama.jpg', 'Search a region');
  await radio(page, 'Same position').click();
  const { width, height } = (await stage('panorama.jpg').boundingBox())!;
  expect(width / height).toBeCloseTo(4, 1);
  await drag('panorama.jpg', [0.05, 0.05], [0.06, 0.1]);
  await page.getByRole('heading', { name: 'That is too small to search for' }).waitFor();
  await drag('panorama.jpg', [0.4, 0.7], [0.2, 0.3]);
  await drag('panorama.jpg', [0.3, 0.5], [0.5, 0.4]);
  await drag('panorama.jpg', [0.6, 0.6], [0.7, 1.2]);
  expect(await rectangleOn('panorama.jpg')).toEqual(near([0.4, 0.2, 0.3, 0.8], 2));
  await expect.poll(async () => outlineOn((await best(page))[0])).toEqual(near([0.4, 0.2, 0.3, 0.8]));
});

test('a drag draws a rectangle over the grid, and changing tools loses neither it nor the quadrants', async () => {
  await start('query.jpg', 'Search a region');
  await quadrant('02').click();
  await drag('query.jpg', [0.02, 0.02], [0.48, 0.48]);
  await expect.poll(async () => (await best(page, 2)).sort()).toEqual(['in-place.png', 'moved.jpg']);
  await radio(page, '8×8').click();
  await radio(page, '2×2').click();
  await button(page, 'Rectangle').click();
  expect(await pressed()).toEqual(['Quadrant 02']);
  await button(page, 'Rectangle').click();
  expect(await rectangleOn('query.jpg')).toEqual(near([0.02, 0.02, 0.46, 0.46], 2));
});

test('a pasted crop ignores the filter of the open search', async () => {
  await start('query.jpg', 'Find similar');
  await page.getByRole('searchbox').fill('layout');
  await expect.poll(async () => (await best(page, 9)).sort()).toEqual(['layout-a.jpg', 'layout-b.png']);
  await results(page).first().click();
  await pastePicture(page, await cut(14, 48, 96, 264, 176));
  await expect.poll(() => best(page)).toEqual(['other-14.jpg']);
  await photo(page, 'other-14.jpg').locator('[data-shape]').waitFor();
});

test('the picker works by keyboard alone', async () => {
  await button(page, 'All photos').click();
  await photo(page, 'query.jpg').click();
  await press(page, 'r');
  await page.locator('[aria-label="Quadrant 00"]:focus').waitFor();
  await press(page, 'Space', '+', '+', '+', '+', 'ArrowRight', 'Enter', '-', '-', '-', '-');
  expect(await pressed()).toEqual(['Quadrant 00', 'Quadrant 01']);
  expect(await tray(page, 'How much each part counts').textContent()).toMatch(/90%.*10%/);
  await expect.poll(() => best(page, 2)).toContain('in-place.png');

  await press(page, 'Delete');
  await expect.poll(pressed).toEqual([]);
  await press(page, 'Shift+Tab', 'Enter', 'ArrowLeft', 'Shift+ArrowDown');
  expect(await rectangleOn('query.jpg')).toEqual(near([0.28, 0.3, 0.4, 0.42], 2));
  await press(page, 'n');
  await expect.poll(() => examplesIn(page, 'Not sure')).toEqual(['A region of query.jpg']);
});

test('a small window has the kinds of search in a menu', async () => {
  const size = page.viewportSize()!;
  await start('query.jpg', 'Search a region');
  await page.setViewportSize({ width: 720, height: 480 });
  await button(page, 'Kind of search').click();
  await page.getByRole('menuitem', { name: 'Layout' }).click();
  await expect.poll(() => page.getByRole('main').locator('h1').textContent()).toBe('Laid out like query.jpg');
  await page.setViewportSize(size);
});

test('a download is cancelled, without an error, wherever it shows', async () => {
  await start('query.jpg', 'Search a region');
  const picker = tray(page, 'What to look for');
  const settings = tray(page, 'Recognise subjects');
  const cancels = [
    () => button(picker, 'Cancel the download').click(),
    () => button(tray(page, 'Activity'), 'Cancel the download').click(),
    async () => {
      await press(page, 'ControlOrMeta+,');
      await button(settings, 'Cancel').click();
      await button(settings, 'Download').waitFor();
    },
  ];
  for (const [index, cancel] of cancels.entries()) {
    await picker.getByRole('button', { name: /^Download the model/ }).click();
    await expect.poll(() => hub.requests.length).toBe(index + 1);
    await cancel();
    await expect.poll(() => hub.requests[index].socket.destroyed).toBe(true);
  }
  expect(await page.getByRole('status', { name: 'Messages' }).textContent()).not.toContain('cancelled');
  await press(page, 'Escape');
});
