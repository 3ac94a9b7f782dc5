import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { setUpBrowser } from '../support/browser.ts';
import { drawScene, writeFile, writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { dialog, press, sidebarRow, viewer } from './browsing.ts';
import { button, photo } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();
/** Windows allows no angle brackets in a file's name. */
const markup = (kind: string, inPath = false) =>
  inPath && process.platform === 'win32' ? `&lt;${kind}&gt;` : `<img data-markup src=x onerror=alert(1)>${kind}`;
const name = `${markup('file', true)}.jpg`;
let page: Page;

async function expectSound() {
  await expectNoFaults(page);
  expect(await page.locator('[data-markup]').count()).toBe(0);
}

beforeAll(async () => {
  const captioned = drawScene().withExif({ IFD0: { ImageDescription: markup('caption'), Model: markup('camera') } });
  writeFile(join(folder, markup('folder', true), name), await captioned.jpeg().toBuffer());
  await writePhoto(join(folder, 'plain.jpg'), { seed: 2 });
  const app = await openApp({ folders: [folder] });
  page = app.page;
  const { ids } = await app.call('photos.layout', {});
  await app.call('tags.add', { ids, tag: markup('tag') });
  await app.call('albums.create', { ids, name: markup('album') });
  await app.call('photos.rate', { ids, rating: 3 });
});

test('the grid, the sidebar and the details show markup as text', async () => {
  await photo(page, name).click();
  await press(page, 'i', 'f');
  const details = page.getByRole('complementary', { name: 'Details' });
  for (const kind of ['caption', 'camera', 'tag', 'album']) await details.getByText(markup(kind)).waitFor();
  for (const label of [markup('tag'), markup('album'), markup('folder', true)]) await sidebarRow(page, label).waitFor();
  await expectSound();
});

test.each([
  ['the tag dialog', 't'],
  ['the question before the trash', 'Delete'],
  ['the export dialog', 'ControlOrMeta+E'],
  ['the sheet of keys', '?'],
  ['the photo’s menu', 'Shift+F10'],
])('%s', async (_, key) => {
  await photo(page, name).click();
  await press(page, key);
  await dialog(page).waitFor();
  await expectSound();
  await press(page, 'Escape');
  await dialog(page).waitFor({ state: 'detached' });
});

test('the viewer', async () => {
  await photo(page, name).dblclick();
  await press(page, 'i');
  await viewer(page).getByText(markup('caption')).waitFor();
  await expectSound();
  await press(page, 'Escape');
});

test('the filters over a search that finds nothing', async () => {
  await page.getByRole('searchbox').fill(markup('nothing'));
  await page.getByText(`Nothing matches “${markup('nothing')}”`).waitFor();
  await button(page, 'Filters').click();
  await button(dialog(page), 'File types').click();
  await button(dialog(page), 'RAW').click();
  await expectSound();
  await press(page, 'Escape');
  await button(page, 'Clear the search and filters').click();
});

test('a small window keeps every control within reach', async () => {
  await page.setViewportSize({ width: 720, height: 480 });
  await photo(page, name).click();
  const spilling = await page
    .getByRole('main')
    .evaluate((main) =>
      [...main.querySelectorAll('button, input')]
        .filter((control) => control.getBoundingClientRect().right > main.getBoundingClientRect().right)
        .map((control) => control.outerHTML),
    );
  expect(spilling).toEqual([]);
  await button(page, 'Sidebar').click();
  await sidebarRow(page, 'All photos').waitFor();
});
