import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import { drawScene, writeFile, writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { dialog, expectMessage, grid, press, sidebarRow, viewer } from './browsing.ts';
import { button, photo } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();
/** Windows allows no angle brackets in a file's name. */
const markup = (kind: string, inPath = false) =>
  inPath && process.platform === 'win32' ? `&lt;${kind}&gt;` : `<img data-markup src=x onerror=alert(1)>${kind}`;
const name = `${markup('file', true)}.jpg`;
let app: App;
let page: Page;

const hasFocus = (target: Locator) => target.evaluate((element) => element === document.activeElement);

/** Whether its middle is on the screen, with nothing over it. */
const isInSight = (target: Locator) =>
  target.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

async function expectSound() {
  await expectNoFaults(page);
  expect(await page.locator('[data-markup]').count()).toBe(0);
}

beforeAll(async () => {
  const captioned = drawScene().withExif({ IFD0: { ImageDescription: markup('caption'), Model: markup('camera') } });
  writeFile(join(folder, markup('folder', true), name), await captioned.jpeg().toBuffer());
  await writePhoto(join(folder, 'plain.jpg'), { seed: 2 });
  app = await openApp({ folders: [folder] });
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

test('the question before the trash shows the photos', async () => {
  await photo(page, name).click();
  await press(page, 'Delete');
  await dialog(page).getByRole('listitem', { name }).locator('img').waitFor();
  expect(await dialog(page).getByRole('listitem').count()).toBe(1);
  await press(page, 'Escape');
  await dialog(page).waitFor({ state: 'detached' });
});

const edgesOf = (target: Locator) => target.evaluate((element) => element.getBoundingClientRect().toJSON());
const message = () => edgesOf(page.getByRole('status', { name: 'Messages' }));

test('the viewer, whose details no message covers in a small window', async () => {
  await photo(page, name).dblclick();
  await press(page, 'i');
  await viewer(page).getByText(markup('caption')).waitFor();
  await expectSound();
  const usualSize = page.viewportSize()!;
  await page.setViewportSize({ width: 720, height: 480 });
  await press(page, '2');
  await expectMessage(page, '2 stars');
  const details = await edgesOf(viewer(page).getByRole('region', { name: 'Details' }));
  expect((await message()).right).toBeLessThan(details.left);
  await page.setViewportSize(usualSize);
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

test('the sheet of keys is searched by name', async () => {
  await photo(page, name).click();
  await press(page, '?');
  await page.getByRole('textbox', { name: 'Find a shortcut' }).fill('turn ');
  expect(await dialog(page).getByRole('term').allTextContents()).toEqual(['Turn left', 'Turn right']);
  await press(page, 'Escape');
});

test('a white picture has an edge, and the selection’s actions have words', async () => {
  await photo(page, name).click();
  const picture = photo(page, 'plain.jpg').locator('img');
  expect(await picture.evaluate((image) => getComputedStyle(image).outline)).toMatch(/solid/);
  for (const label of ['Find similar', 'Favourite', 'Tag']) {
    const action = button(page.getByRole('main'), label);
    expect([await action.textContent(), await isInSight(action)]).toEqual([label, true]);
  }
});

test('the sidebar lists the most used tags first, and all of them by name', async () => {
  const { ids } = await app.call('photos.layout', {});
  await app.call('tags.add', { ids: [ids[0]], tag: [...'ABCDEFGHIJKLMNOPQRST'] });
  await app.call('tags.add', { ids, tag: 'Zoo' });
  const rows = () => page.getByRole('region', { name: 'Tags' }).getByRole('listitem').allTextContents();
  await expect.poll(rows).toEqual([markup('tag'), 'Zoo', ...'ABCDEF', '14 more']);
  await sidebarRow(page, '14 more').click();
  expect((await rows()).slice(-3)).toEqual(['T', 'Zoo', 'Show fewer']);
});

test('a section’s title stays in sight, and a click brings its rows before it folds them', async () => {
  const row = sidebarRow(page, markup('folder', true));
  await sidebarRow(page, 'All photos').scrollIntoViewIfNeeded();
  expect([await isInSight(sidebarRow(page, 'Folders')), await isInSight(row)]).toEqual([true, false]);
  await sidebarRow(page, 'Folders').click();
  expect(await isInSight(row)).toBe(true);
  await sidebarRow(page, 'Folders').click();
  expect(await row.count()).toBe(0);
  await sidebarRow(page, 'Folders').click();
});

test('the sidebar is one stop for Tab, and Enter on a folder leads to its photos', async () => {
  await button(page, 'Settings').focus();
  await press(page, 'Tab');
  expect(await hasFocus(sidebarRow(page, 'All photos'))).toBe(true);
  await press(page, 'Tab');
  expect(await hasFocus(button(page, 'Sidebar'))).toBe(true);
  await press(page, 'Shift+Tab', 'End', 'Enter');
  await page.getByRole('heading', { level: 1, name: markup('folder', true) }).waitFor();
  await expect.poll(() => hasFocus(grid(page))).toBe(true);
  await press(page, 'F6');
  expect(await hasFocus(sidebarRow(page, markup('folder', true)))).toBe(true);
  await press(page, 'Home', 'Space');
  await photo(page, 'plain.jpg').waitFor();
  expect(await hasFocus(sidebarRow(page, 'All photos'))).toBe(true);
  await press(page, 'Shift+Tab');
  expect(await hasFocus(button(page, 'Settings'))).toBe(true);
  await press(page, '/', 'F6');
  expect(await hasFocus(sidebarRow(page, 'All photos'))).toBe(true);
});

test('Tab still finds the sidebar after the row with the focus has gone', async () => {
  const { ids } = await app.call('photos.layout', {});
  await app.call('tags.add', { ids, tag: 'Brief' });
  await sidebarRow(page, 'Brief').focus();
  const tags = await app.call('tags.list', {});
  await app.call('tags.delete', { id: tags.find(({ path }) => path === 'Brief')!.id });
  await sidebarRow(page, 'Brief').waitFor({ state: 'detached' });
  await button(page, 'Settings').focus();
  await press(page, 'Tab');
  expect(await hasFocus(sidebarRow(page, 'All photos'))).toBe(true);
});

test('a message has room of its own, with the sidebar and without', async () => {
  const gapBelow = async (target: Locator) => (await message()).top - (await edgesOf(target)).bottom;
  await photo(page, name).click();
  await press(page, '4');
  await expectMessage(page, '4 stars');
  await page.getByRole('status', { name: 'Messages' }).getByRole('paragraph').hover();
  expect((await message()).right).toBeLessThan((await edgesOf(page.getByRole('main'))).left);
  await expect.poll(() => gapBelow(page.locator('[data-rows]'))).toBeGreaterThan(0);
  await press(page, 'b', '5');
  await expectMessage(page, '5 stars');
  await expect.poll(() => gapBelow(grid(page))).toBeGreaterThan(0);
  await press(page, 'b');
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
