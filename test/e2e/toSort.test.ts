import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { writeSubjects } from '../modules/piles/support.ts';
import { type App, setUpBrowser } from '../support/browser.ts';
import { writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { sidebarRow } from './browsing.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();
let app: App;

beforeAll(async () => {
  await writeSubjects(folder);
  app = await openApp({ folders: [folder] });
});

const options = (list: string) => app.page.getByRole('listbox', { name: list, exact: true }).getByRole('option');
const sizes = async () => (await options('Piles').allTextContents()).map((text) => Number.parseInt(text, 10));
const tags = async () => (await app.call('tags.list', {})).map(({ path, photos }) => `${path} ${photos}`);
const leftToSort = () => sidebarRow(app.page, 'To sort').getAttribute('aria-description');
const current = () => options('Piles').and(app.page.locator('[aria-selected=true]')).getAttribute('aria-posinset');
const field = () => app.page.getByRole('combobox', { name: 'Name this pile' });

async function press(...keys: string[]) {
  for (const key of keys) await app.page.keyboard.press(key);
}

test('strays are taken out and piles named by keyboard, and undo goes back through both', async () => {
  await options('Photos').first().waitFor();
  await expect.poll(leftToSort).toBe('23');
  await press('Shift+S');
  await expect.poll(sizes).toEqual([7, 6, 5, 3, 2]);
  await expectNoFaults(app.page);

  await press('ArrowDown', 'ArrowRight', 'x');
  await expect.poll(sizes).toEqual([6, 6, 5, 3, 2, 1]);
  await press('Shift+T', ...'Red', 'Enter', ...'Green', 'Enter');
  await expect.poll(tags).toEqual(['Green 6', 'Red 6']);
  await expect.poll(sizes).toEqual([5, 3, 2, 1]);

  await press('Alt+ArrowDown');
  await expect.poll(() => field().getAttribute('placeholder')).toBe('Screenshots');
  await press('Enter');
  await expect.poll(tags).toEqual(['Green 6', 'Red 6', 'Screenshots 3']);
  await expect.poll(leftToSort).toBe('8');

  for (const expected of [
    [5, 3, 2, 1],
    [6, 5, 3, 2, 1],
    [6, 6, 5, 3, 2, 1],
    [7, 6, 5, 3, 2],
  ]) {
    await expect.poll(() => app.page.locator('main [aria-busy=true]').count()).toBe(0);
    await press('ControlOrMeta+z');
    await expect.poll(sizes).toEqual(expected);
    await expect.poll(current).toBe(expected.length === 4 ? '2' : '1');
  }
  expect(await tags()).toEqual([]);
});

test('piles merge and split', async () => {
  await press('ArrowDown', 'j');
  await options('Other piles').first().waitFor();
  await expectNoFaults(app.page);
  await options('Other piles').filter({ hasText: '6 photos' }).press('Enter');
  await expect.poll(sizes).toEqual([13, 5, 3, 2]);

  await app.page.getByRole('listbox', { name: 'Photos', exact: true }).press('d');
  await expect.poll(sizes).toEqual([7, 6, 5, 3, 2]);
  await press('Home', 'Shift+ArrowRight', 'd');
  await expect.poll(sizes).toEqual([5, 2, 6, 5, 3, 2]);
});

test('a new photo waits outside the piles until they are sorted again', async () => {
  await writePhoto(join(folder, 'red8.jpg'), { hue: 0, seed: 8 });
  await app.indexed();
  await expect.poll(sizes).toEqual([5, 2, 6, 5, 3, 2, 1]);
  await app.page.getByRole('button', { name: 'Sort again' }).click();
  await expect.poll(sizes).toEqual([8, 6, 5, 3, 2]);
  await app.page.getByRole('listbox', { name: 'Piles' }).press('End');
  await expect.poll(current).toBe('5');
});
