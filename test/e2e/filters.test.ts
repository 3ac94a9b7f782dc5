import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import { expectNoFaults } from './axe.ts';
import { dialog, expectShown, press, SIX, selected, sidebarRow, writeSix } from './browsing.ts';
import { button, namesOf, photo, results, rightClick } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();
let app: App;
let page: Page;
let ids: number[];

const field = (name: string) => page.getByRole('textbox', { name, exact: true });
const expectTitle = (name: string) => page.getByRole('heading', { name, exact: true, level: 1 }).waitFor();

async function renameFolder(from: string, to: string) {
  renameSync(join(folder, from), join(folder, to));
  await app.indexed();
}

beforeAll(async () => {
  await writeSix(folder);
  app = await openApp({ folders: [folder] });
  page = app.page;
  ({ ids } = await app.call('photos.layout', {}));
});

beforeEach(async () => {
  await sidebarRow(page, 'All photos').click();
  await expectShown(page, SIX);
});

const shownBehindFilters = () => namesOf(page.locator('main [role=option]'));

test('a half-typed or impossible date does not filter, and says what is wrong', async () => {
  await button(page, 'Filters').click();
  await field('From').pressSequentially('2024-06');
  await expect.poll(shownBehindFilters).toEqual(SIX.slice(0, 3));
  await field('From').pressSequentially('-3');
  await expect.poll(shownBehindFilters).toEqual(SIX);
  expect(await field('From').getAttribute('aria-invalid')).toBe(null);
  await field('From').pressSequentially('1');
  await dialog(page).getByText('2024-06 has only 30 days.').waitFor();
  expect(await shownBehindFilters()).toEqual(SIX);

  await field('From').fill('2024');
  await field('To').fill('2023');
  await dialog(page).getByText('The range ends before it starts.').waitFor();
  await expect.poll(shownBehindFilters).toEqual(SIX.slice(0, 3));
  await expectNoFaults(page);
  await field('From').fill('2023');
  await expect.poll(shownBehindFilters).toEqual(['d.jpg', 'e.jpg']);
  await field('To').fill('202');
  await press(page, 'Escape');
  await expectShown(page, SIX.slice(0, 5));
});

test('a remembered view with an impossible date opens', async () => {
  const view = { kind: 'listing', filter: { from: '2023-02-30', to: '2023-04-31' } };
  await page.goto('about:blank');
  await app.call('settings.set', { view: JSON.stringify({ preferences: {}, view }) });
  await page.goto(app.url);
  await expectShown(page, ['d.jpg', 'e.jpg']);
});

test('the view follows a renamed folder with its selection, and so does Back', async () => {
  await sidebarRow(page, 'Rome').click();
  await expectShown(page, SIX.slice(0, 3));
  await photo(page, 'b.jpg').click();
  await renameFolder('Rome', 'Roma');
  await expectTitle('Roma');
  await expectShown(page, SIX.slice(0, 3));
  expect(await selected(page)).toEqual(['b.jpg']);

  await sidebarRow(page, 'All photos').click();
  await renameFolder('Roma', 'Rome');
  await press(page, 'Alt+ArrowLeft');
  await expectTitle('Rome');
  await expectShown(page, SIX.slice(0, 3));
});

test('a saved search in view follows its folder, and is not thereby changed', async () => {
  const [{ id }] = await app.call('folders.list', {});
  await app.call('searches.save', {
    name: 'Swiss',
    search: { kind: 'examples', query: { like: [{ source: { photoId: ids[0] } }] } },
    filter: { folder: { id, subpath: 'Zürich' } },
  });
  await sidebarRow(page, 'Swiss').click();
  await button(page, 'Remove Zürich').waitFor();
  await renameFolder('Zürich', 'Zurigo');
  await button(page, 'Remove Zurigo').waitFor();
  await expect.poll(async () => (await namesOf(results(page))).sort()).toEqual(['d.jpg', 'e.jpg']);
  await expect.poll(() => page.getByText('Unsaved changes').count()).toBe(0);
  await button(page, 'Close the trays').click();
});

test('the view follows a tag into the one it merges with, and goes to the parent of a deleted one', async () => {
  await app.call('tags.add', { ids: [ids[0]], tag: 'Sea' });
  await app.call('tags.add', { ids: [ids[1]], tag: 'Water/Ocean' });
  await app.call('tags.add', { ids: [ids[2]], tag: 'Water' });
  await sidebarRow(page, 'Sea').click();
  await rightClick(sidebarRow(page, 'Sea'), 'Rename…');
  await field('Name').fill('WATER/OCEAN');
  await dialog(page).getByText('the two will merge').waitFor();
  await press(page, 'Enter');
  await expectTitle('Water/Ocean');
  await expectShown(page, ['a.jpg', 'b.jpg']);
  await rightClick(sidebarRow(page, 'Ocean'), 'Delete tag');
  await expectTitle('Water');
  await expectShown(page, ['c.jpg']);
});

test('the view of a deleted folder goes to the folder above', async () => {
  await photo(page, 'c.jpg').click();
  await press(page, 'g');
  await expectTitle('Forum');
  rmSync(join(folder, 'Rome/Forum'), { recursive: true });
  await expectTitle('Rome');
  await expectShown(page, ['a.jpg', 'b.jpg']);
});
