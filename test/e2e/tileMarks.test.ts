// What is drawn on a tile can be seen, whatever the picture.
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { setUpBrowser } from '../support/browser.ts';
import { writePhoto } from '../support/pictures.ts';
import { press } from './browsing.ts';
import { button, photo, rightClick } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();
let page: Page;

beforeAll(async () => {
  await writePhoto(join(folder, 'upright.jpg'), { width: 200, height: 250 });
  await sharp({ create: { width: 240, height: 160, channels: 3, background: 'white' } }).toFile(
    join(folder, 'white.jpg'),
  );
  ({ page } = await openApp({ folders: [folder] }));
});

test('the focus shows on a white picture that is not selected', async () => {
  const tile = photo(page, 'white.jpg');
  await tile.click();
  await press(page, 'Escape');
  const darkest = async () => (await sharp(await tile.screenshot()).stats()).channels[2].min;
  await expect.poll(darkest).toBeLessThan(170);
});

test('the buttons on a narrow result leave its strength in sight', async () => {
  await rightClick(photo(page, 'white.jpg'), 'Find similar');
  await page.getByRole('listbox', { name: 'Results' }).waitFor();
  const tile = photo(page, 'upright.jpg');
  await tile.hover();
  const first = (await button(page.getByRole('main'), 'More like this').boundingBox())!;
  const strength = (await tile.getByTitle(/^Match strength/).boundingBox())!;
  expect(first.x).toBeGreaterThanOrEqual(strength.x + strength.width);
});
