import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import { drawScene, writeFile, writePhoto } from '../support/pictures.ts';
import { grid, press, shown, viewer } from './browsing.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();
let app: App;

beforeAll(async () => {
  const large = { width: 2000, height: 1500 };
  writeFile(join(folder, 'a.heic'), readFileSync(join(import.meta.dirname, '../media/heic/phone.heic')));
  await writePhoto(join(folder, 'b.jpg'), { ...large, takenAt: '2021-07-04T23:05:00' });
  writeFile(join(folder, '20210704_230600.tif'), await drawScene(large).tiff().toBuffer());
  app = await openApp({ folders: [folder], browser: { deviceScaleFactor: 2 } });
});

test('tiles have a pixel for each of the screen’s, at their largest too', async () => {
  const { page } = app;
  const sharpness = () =>
    grid(page)
      .locator('img')
      .evaluateAll((images: HTMLImageElement[]) => images.map((each) => each.naturalWidth >= 2 * each.width - 2));
  await expect.poll(sharpness).toEqual([true, true, true]);
  await page.getByRole('slider', { name: /size/i }).press('End');
  await expect
    .poll(async () => (await grid(page).getByRole('option').first().boundingBox())?.height)
    .toBeGreaterThan(220);
  await expect.poll(sharpness).toEqual([true, true, true]);
});

test('the viewer prepares a HEIC and a TIFF beside a JPEG, and shows every pixel of a HEIC that is zoomed', async () => {
  const { page } = app;
  await page.setViewportSize({ width: 720, height: 480 });
  expect(await shown(page)).toContain('b.jpg');
  await grid(page).getByRole('option', { name: 'b.jpg' }).dblclick();
  const widthOf = (name: string) =>
    viewer(page)
      .locator(`img + img[alt="${name}"]:not([data-loading])`)
      .evaluate((image: HTMLImageElement) => image.naturalWidth);
  expect(await widthOf('20210704_230600.tif')).toBe(2000);
  expect(await widthOf('a.heic')).toBeGreaterThanOrEqual(512);

  await press(page, 'ArrowRight');
  await page.setViewportSize({ width: 260, height: 480 });
  await expect.poll(() => widthOf('a.heic')).toBe(512);
  await viewer(page).locator('[data-shown]').first().dblclick({ force: true });
  await expect.poll(() => widthOf('a.heic')).toBe(1024);
});
