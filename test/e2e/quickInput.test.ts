// Input that comes before the window has answered the last.
import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import { dialog, expectMessage, press, writeSix } from './browsing.ts';
import { button, photo } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();
let app: App;
let page: Page;

beforeAll(async () => {
  await writeSix(folder);
  app = await openApp({ folders: [folder] });
  page = app.page;
});

/** The second half of a double click, wherever the pointer is. */
async function clickAgain() {
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await press(page);
}

test.each([
  ['Settings', 'dialog'],
  ['New album', 'dialog'],
  ['Filters', 'dialog'],
  ['Search by photo', 'menu'],
] as const)('a double click on %s leaves its %s open, and a click beside that closes it', async (name, role) => {
  const overlay = page.getByRole(role);
  await button(page, name).click();
  await overlay.waitFor();
  await clickAgain();
  expect(await overlay.count()).toBe(1);
  await page.mouse.click(5, 700);
  await overlay.waitFor({ state: 'detached' });
});

test('the second click of a double click does not press a button of the dialog that the first opened', async () => {
  await button(page, 'Settings').click();
  await button(dialog(page), 'Close').hover();
  await clickAgain();
  await button(dialog(page), 'Back up now').click();
  await expectMessage(page, 'Back');
  await button(dialog(page), 'Close').click();
  await dialog(page).waitFor({ state: 'detached' });
});

test('an undo straight after F takes back the favourite, and not the edit before it', async () => {
  await photo(page, 'a.jpg').click();
  await press(page, '3');
  await expect.poll(() => photo(page, 'a.jpg').getAttribute('aria-description')).toBe('3 stars');
  const held = Promise.withResolvers<void>();
  await page.route('**/api/photos.get', (route) => held.promise.then(() => route.continue()));
  await press(page, 'f', 'ControlOrMeta+z');
  held.resolve();
  await expectMessage(page, 'Undone: Added 1 photo to Favourites');
  await expect.poll(() => photo(page, 'a.jpg').getAttribute('aria-description')).toBe('3 stars');
});
