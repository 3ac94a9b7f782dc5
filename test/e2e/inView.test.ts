// A command acts only on what is in view.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import { writePhoto } from '../support/pictures.ts';
import { dialog, expectMessage, expectShown, press, SIX, selected, sidebarRow, viewer, writeSix } from './browsing.ts';
import { button, choose, namesOf, photo, results, rightClick, tray } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();
let app: App;
let page: Page;
let ids: number[];

const title = () => viewer(page).getByRole('heading', { level: 1 }).textContent();
const favourite = (some: number[], is: boolean) => app.call('photos.favourite', { ids: some, favourite: is });
const selectedIn = (list: string) => namesOf(results(page, list).and(page.locator('[aria-selected=true]')));

async function rated() {
  const photos = await app.call('photos.get', { ids });
  return photos.filter(({ rating }) => rating > 0).map(({ name, rating }) => `${name} ${rating}`);
}

/** The engine answers in order, so once this rating shows, any that went before it has been made. */
async function expectNothingElseRated() {
  await sidebarRow(page, 'All photos').click();
  await photo(page, 'f.jpg').click();
  await press(page, '1');
  await expect.poll(rated).toContain('f.jpg 1');
  expect(await rated()).toEqual(['f.jpg 1']);
}

async function showFavourites(count: number) {
  await favourite(ids.slice(0, count), true);
  await sidebarRow(page, 'Favourites').click();
  await expectShown(page, SIX.slice(0, count));
}

beforeAll(async () => {
  await writeSix(folder);
  app = await openApp({ folders: [folder] });
  page = app.page;
  ({ ids } = await app.call('photos.layout', {}));
});

beforeEach(async () => {
  await app.call('photos.rate', { ids, rating: 0 });
  await favourite(ids, false);
  await sidebarRow(page, 'All photos').click();
  await expectShown(page, SIX);
});

test('a listing that goes empty has no selection for a rating or Delete to reach', async () => {
  await photo(page, 'a.jpg').click();
  await photo(page, 'c.jpg').click({ modifiers: ['Shift'] });
  await page.getByRole('searchbox').fill('nowhere');
  await page.getByText('Nothing matches').click();
  expect(await page.getByRole('main').textContent()).not.toContain('selected');
  await press(page, '5', 'Delete');
  await expectNothingElseRated();
  expect(await dialog(page).count()).toBe(0);
});

test('so has a search that goes empty, in the details too', async () => {
  await rightClick(photo(page, 'a.jpg'), 'Find similar');
  await results(page).first().click();
  await press(page, 'i');
  await page.getByRole('combobox', { name: 'Add a tag' }).waitFor();
  await page.getByRole('searchbox').fill('nowhere');
  await page.getByText('No photo is selected').click();
  await press(page, '5', 'i');
  await expectNothingElseRated();
});

test('Back brings a selection back only as far as its list still shows it', async () => {
  await showFavourites(2);
  await photo(page, 'a.jpg').click();
  await press(page, 'Shift+ArrowRight');
  await sidebarRow(page, 'All photos').click();
  await favourite([ids[0]], false);
  await press(page, 'Alt+ArrowLeft');
  await expect.poll(() => selected(page)).toEqual(['b.jpg']);

  await sidebarRow(page, 'All photos').click();
  await favourite([ids[1]], false);
  await press(page, 'Alt+ArrowLeft');
  await page.getByText('No favourites yet').waitFor();
  await press(page, '5');
  await expectNothingElseRated();
});

test('a menu spares a photo that left the list while it was open', async () => {
  await showFavourites(2);
  await photo(page, 'a.jpg').click({ button: 'right' });
  await favourite([ids[0]], false);
  await page.locator('[role=option][aria-label="a.jpg"]').waitFor({ state: 'detached' });
  await choose(page, 'Move to trash');
  await expectNothingElseRated();
  expect(await dialog(page).count()).toBe(0);
});

test('the viewer moves on from a photo that leaves its list, and closes after the last', async () => {
  await showFavourites(2);
  await photo(page, 'a.jpg').dblclick();
  await press(page, 'f');
  await expect.poll(title).toBe('b.jpg');
  await press(page, 'f');
  await viewer(page).waitFor({ state: 'detached' });
  await press(page, '5');
  await expectNothingElseRated();
});

test('a slideshow of the selection moves on within it', async () => {
  await showFavourites(4);
  await photo(page, 'a.jpg').click();
  await photo(page, 'c.jpg').click({ modifiers: ['ControlOrMeta'] });
  await press(page, 'p', 'p', 'Home', 'f');
  await expect.poll(title).toBe('c.jpg');
  await viewer(page).getByText('1 of 1').waitFor();
  await press(page, 'Escape');
  await expect.poll(() => selected(page)).toEqual(['c.jpg']);
});

test('the viewer leaves an example whose file is deleted', async () => {
  const path = await writePhoto(join(folder, 'g.jpg'), { seed: 7 });
  await rightClick(photo(page, 'g.jpg'), 'Find similar');
  await rightClick(button(tray(page, 'More like'), 'g.jpg'), 'View photo');
  await viewer(page)
    .locator('img[src*="/full/"]')
    .evaluate((image: any) => image.decode());
  rmSync(path);
  await viewer(page).waitFor({ state: 'detached' });
  await button(page, 'Clear the trays').click();
  await button(page, 'Close the trays').click();
});

test('in the viewer, no key selects the results behind it', async () => {
  const copy = await writePhoto(join(folder, 'copy.jpg'), { seed: 1 });
  await rightClick(photo(page, 'copy.jpg'), 'Find similar');
  await page
    .getByText(/good match/)
    .first()
    .waitFor();
  await photo(page, 'c.jpg').dblclick();
  await press(page, 'Shift+A', 'ControlOrMeta+A', '3');
  await expectMessage(page, '3 stars');
  expect([await title(), await rated()]).toEqual(['c.jpg', ['c.jpg 3']]);
  await press(page, 'Escape');
  await button(page, 'Clear the trays').click();
  await button(page, 'Close the trays').click();
  rmSync(copy);
});

test('side by side, the keys go to the column that has the focus', async () => {
  await rightClick(photo(page, 'a.jpg'), 'Find similar layout');
  await button(page, 'Advanced').click();
  await page.getByText('Compare side by side').click();
  await page.getByText(/of the best \d+ in both/).waitFor();
  const right = results(page, 'Compared results');
  await expect.poll(async () => (await namesOf(right)).sort()).toEqual(SIX.slice(1));
  const names = await namesOf(right);

  await results(page).first().click();
  await right.nth(1).click();
  expect([await selectedIn('Results'), await selectedIn('Compared results')]).toEqual([[], [names[1]]]);
  await press(page, 'Enter', 'ArrowRight');
  await expect.poll(title).toBe(names[2]);
  await press(page, 'Escape');
  await press(page, 'ArrowRight');
  expect(await selectedIn('Compared results')).toEqual([names[3]]);
  await press(page, 'ControlOrMeta+A');
  expect([await selectedIn('Results'), await selectedIn('Compared results')]).toEqual([[], names]);

  await button(page, 'Stop comparing').click();
  await press(page, '5');
  await expectNothingElseRated();
});
