import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import { expectNoFaults } from './axe.ts';
import { dialog, press, writeSix } from './browsing.ts';
import { photo } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();
let app: App;
let page: Page;
let ids: number[];

const field = () => page.getByRole('combobox', { name: 'Add a tag' });
const list = () => page.getByRole('listbox', { name: 'Suggestions' });
const option = (name: string) => list().getByRole('option').filter({ hasText: name });
const expectOffered = (names: string[]) => expect.poll(() => list().locator('span').allTextContents()).toEqual(names);
const expectTags = (id: number, paths: string[]) =>
  expect
    .poll(async () => (await app.call('photos.details', { ids: [id] }))[0].tags.map(({ path }) => path).sort())
    .toEqual(paths);

/** As a screen reader learns it. */
const expectActive = (name: string) =>
  expect
    .poll(() => field().evaluate((input: any) => input.ariaActiveDescendantElement?.firstChild.textContent))
    .toBe(name);

async function openDialogFor(name: string) {
  await photo(page, name).click();
  await press(page, 't');
  await option('Places/Rome').waitFor();
}

beforeAll(async () => {
  await writeSix(folder);
  app = await openApp({ folders: [folder] });
  page = app.page;
  ({ ids } = await app.call('photos.layout', {}));
  await app.call('tags.add', { ids: ids.slice(4), tag: 'Places/Rome' });
  await app.call('tags.add', { ids: ids.slice(5), tag: 'Roses' });
});

test('Enter takes what was typed, the arrows move without wrapping, and Shift+Enter stays', async () => {
  await openDialogFor('a.jpg');
  await press(page, 'Enter');
  await page.keyboard.type('rox');
  await press(page, 'Backspace');
  await expectOffered(['ro', 'Places/Rome', 'Roses']);
  await expectActive('ro');
  await expectNoFaults(page);
  await press(page, 'ArrowUp', 'ArrowDown');
  await expectActive('Places/Rome');
  await press(page, 'ArrowDown', 'ArrowDown', 'Shift+Enter');
  await expectTags(ids[0], ['Roses']);
  expect(await field().inputValue()).toBe('');

  // The caret keeps its keys, and the last level of a tag stands for the tag.
  await page.keyboard.type('om');
  await press(page, 'Home', 'r', 'End', 'e', 'ArrowLeft', 'Enter');
  await dialog(page).waitFor({ state: 'detached' });
  await expectTags(ids[0], ['Places/Rome', 'Roses']);
});

test('Tab completes, a click picks, and Escape closes the dialog', async () => {
  await openDialogFor('b.jpg');
  await page.keyboard.type('ros');
  await press(page, 'Tab');
  expect(await field().inputValue()).toBe('Roses');
  await field().fill('ro');
  await press(page, 'ArrowDown', 'ArrowDown', 'ArrowUp', 'Tab');
  expect(await field().inputValue()).toBe('Places/Rome');
  await press(page, 'Escape');
  await dialog(page).waitFor({ state: 'detached' });
  await expectTags(ids[1], []);

  await openDialogFor('b.jpg');
  await option('Roses').click({ modifiers: ['Shift'] });
  await expectTags(ids[1], ['Roses']);
  await option('Places/Rome').click();
  await dialog(page).waitFor({ state: 'detached' });
  await expectTags(ids[1], ['Places/Rome', 'Roses']);
});

test('in the details, the list shows while the field has the focus', async () => {
  await photo(page, 'c.jpg').click();
  await press(page, 'i');
  await field().waitFor();
  expect(await list().count()).toBe(0);
  await field().click();
  await option('Roses').click();
  await expectTags(ids[2], ['Roses']);
  await page.keyboard.type('Places');
  await press(page, 'Enter');
  await expectTags(ids[2], ['Places', 'Roses']);
  await press(page, 'ArrowDown');
  await expectActive('Places');
  await press(page, 'Escape');
  await list().waitFor({ state: 'detached' });
  await field().click();
  await list().waitFor();
  await press(page, 'Tab');
  await expect.poll(() => field().getAttribute('aria-expanded')).toBe('false');
  await press(page, 'Escape', 'i');
});
