import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import sharp from 'sharp';
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import {
  dialog,
  expectMessage,
  expectShown,
  press,
  SIX,
  selected,
  sidebarRow,
  typePath,
  viewer,
  writeSix,
} from './browsing.ts';
import { button, choose, namesOf, photo, radio, results, rightClick } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder, outside } = temporaryFolders();
let app: App;
let page: Page;

const marksOf = (name: string) => photo(page, name).getAttribute('aria-description');
const title = () => viewer(page).getByRole('heading', { level: 1 }).textContent();

async function answer(text: string, ...keys: string[]) {
  await dialog(page).locator('input').fill(text);
  await press(page, ...keys, 'Enter');
  await dialog(page).waitFor({ state: 'detached' });
}

beforeAll(async () => {
  await writeSix(folder);
  mkdirSync(outside);
  app = await openApp({ folders: [folder], env: { XDG_DATA_HOME: join(outside, 'data') } });
  page = app.page;
});

beforeEach(async () => {
  await sidebarRow(page, 'All photos').click();
  await photo(page, 'a.jpg').waitFor();
});

describe('organising', () => {
  test('keys rate and favourite a selection at once, and undo and redo step through that', async () => {
    await photo(page, 'a.jpg').click();
    await press(page, 'Shift+ArrowRight', '4');
    await expect.poll(() => marksOf('b.jpg')).toBe('4 stars');
    await press(page, 'f');
    await expect.poll(() => marksOf('a.jpg')).toBe('favourite, 4 stars');
    await press(page, 'ControlOrMeta+Z');
    await expect.poll(() => marksOf('a.jpg')).toBe('4 stars');
    await press(page, 'ControlOrMeta+Shift+Z');
    await sidebarRow(page, 'Favourites').click();
    await expectShown(page, ['a.jpg', 'b.jpg']);

    const first = (await photo(page, 'a.jpg').boundingBox())!;
    await photo(page, 'b.jpg').click({ button: 'right' });
    await page.getByRole('menu').waitFor();
    await page.mouse.click(first.x + 20, first.y + 20, { button: 'right' });
    await choose(page, 'Favourite');
    await expectShown(page, ['b.jpg']);
    expect(await selected(page)).toEqual(['b.jpg']);
  });

  test.for([
    ['f', 'Removed 1 photo from Favourites'],
    ['6', 'Removed the label'],
  ])('a second %s that comes before the engine has answered takes the first back', async ([key, message]) => {
    await photo(page, 'e.jpg').click();
    await page.evaluate(
      (keys) => {
        for (const key of keys) document.activeElement?.dispatchEvent(new KeyboardEvent('keydown', { key }));
      },
      [key, key],
    );
    await expectMessage(page, message);
  });

  test('tags nest, complete, rename and merge', async () => {
    const places = page.getByRole('region', { name: 'Tags' }).getByRole('button', { name: 'Places', exact: true });
    await photo(page, 'a.jpg').click();
    await press(page, 't');
    await answer('Places/Rome');
    await places.waitFor();
    await press(page, 'ArrowRight', 't');
    await answer('ro', 'Tab');
    await press(page, 'ArrowRight', 't');
    await answer('Italy');
    expect(await selected(page)).toEqual(['c.jpg']);
    await places.click();
    await expectShown(page, ['a.jpg', 'b.jpg']);

    const namesake = await app.call('albums.create', { name: 'Places/Rome', ids: [] });
    await sidebarRow(page, 'Places/Rome').waitFor();
    await rightClick(sidebarRow(page, 'Italy'), 'Merge into…');
    await answer('rome');
    await expectShown(page, ['a.jpg', 'b.jpg', 'c.jpg']);
    await expect.poll(() => page.locator(':focus').getAttribute('aria-label')).toBe('Rome');
    await app.call('albums.delete', { id: namesake.id });
    await rightClick(places, 'Rename…');
    await answer('Travel');
    await sidebarRow(page, 'Travel').waitFor();
    expect(await app.call('tags.list', {})).toMatchObject([{ children: [{ path: 'Travel/Rome', photos: 3 }] }]);
  });

  test('albums take photos by key and by drag, and a deleted one returns with Undo', async () => {
    await photo(page, 'd.jpg').click();
    await press(page, 'a');
    await answer('Winter');
    await photo(page, 'e.jpg').click();
    await photo(page, 'f.jpg').click({ modifiers: ['Shift'] });
    await photo(page, 'e.jpg').dragTo(sidebarRow(page, 'Winter'));
    await sidebarRow(page, 'Winter').click();
    await expectShown(page, ['d.jpg', 'e.jpg', 'f.jpg']);
    await photo(page, 'e.jpg').click();
    await press(page, 'Backspace');
    await expectShown(page, ['d.jpg', 'f.jpg']);

    await rightClick(sidebarRow(page, 'Winter'), 'Delete album');
    await expectShown(page, SIX);
    await button(page, 'Undo').click();
    await sidebarRow(page, 'Winter').click();
    await expectShown(page, ['d.jpg', 'f.jpg']);
  });
});

describe('finding', () => {
  test('a folder shows the photos of its subfolders, and G goes to a photo’s own', async () => {
    await sidebarRow(page, 'Rome').first().click();
    await expectShown(page, ['a.jpg', 'b.jpg', 'c.jpg']);
    await photo(page, 'c.jpg').click();
    await press(page, 'g');
    await expectShown(page, ['c.jpg']);
    await expect.poll(() => sidebarRow(page, 'Forum').getAttribute('aria-current')).toBe('page');
  });

  test('the search box takes folders and cameras whatever their case and accents, and no key is a command', async () => {
    await press(page, '/');
    await page.keyboard.type('ZURICH');
    await expectShown(page, ['d.jpg', 'e.jpg']);
    await page.getByRole('searchbox').fill('leica');
    await expectShown(page, ['a.jpg']);
    await page.getByRole('searchbox').fill('nowhere');
    await button(page, 'Clear the search and filters').click();
    await expectShown(page, SIX);
    expect(await page.getByRole('searchbox').inputValue()).toBe('');
  });

  test('filters narrow a listing and a visual search', async () => {
    await button(page, 'Filters').click();
    await page.getByRole('textbox', { name: 'From' }).fill('2023');
    await button(dialog(page), 'File types').click();
    await button(dialog(page), 'JPEG').click();
    await button(dialog(page), '4 stars').click();
    await press(page, 'Escape');
    await expectShown(page, ['a.jpg', 'b.jpg']);
    await button(page, 'Remove 4 stars or more').click();
    await expectShown(page, SIX.slice(0, 5));
    await button(page, 'Clear all').click();

    await rightClick(photo(page, 'a.jpg'), 'Find similar');
    await button(page, 'Filters').click();
    await page.getByRole('combobox', { name: 'Folder' }).selectOption({ label: '\u2003Zürich' });
    await press(page, 'Escape');
    await expect.poll(async () => (await namesOf(results(page))).sort()).toEqual(['d.jpg', 'e.jpg']);
    await button(page, 'Close the trays').click();
  });
});

describe('the viewer', () => {
  const picture = (name: string) => viewer(page).getByRole('img', { name });

  test('shows the original, loads the next ahead, zooms about the pointer and pans', async () => {
    await photo(page, 'a.jpg').dblclick();
    await expect.poll(() => picture('a.jpg').evaluate((image: any) => image.naturalWidth)).toBe(2400);
    await viewer(page).locator('img[alt="b.jpg"][src*="/full/"]').waitFor({ state: 'attached' });

    const fit = (await picture('a.jpg').boundingBox())!;
    await page.mouse.dblclick(500, 350);
    const actual = (await picture('a.jpg').boundingBox())!;
    expect(actual.width).toBe(2400);
    expect((500 - actual.x) / actual.width).toBeCloseTo((500 - fit.x) / fit.width, 2);
    await page.mouse.down();
    await page.mouse.move(400, 300);
    await page.mouse.up();
    await expect.poll(async () => (await picture('a.jpg').boundingBox())!.x).toBeCloseTo(actual.x - 100, 0);
    await press(page, 'z');
    expect(await picture('a.jpg').boundingBox()).toEqual(fit);
    await press(page, 'Escape');
  });

  test('zooming out never enlarges a small photo, and ends at its actual size', async () => {
    await photo(page, 'c.jpg').dblclick();
    const width = async () => (await picture('c.jpg').boundingBox())!.width;
    const actual = 160;
    await expect.poll(width).toBe(2 * actual);
    await press(page, '-', '-', '-');
    expect(await width()).toBe(actual);
    expect(await button(viewer(page), 'Zoom out').isDisabled()).toBe(true);
    await press(page, '=', '=');
    await button(viewer(page), 'Fit').waitFor();
    await press(page, 'Escape');
  });

  test('steps by key and filmstrip, rates, shows details, and leaves its photo selected', async () => {
    await photo(page, 'b.jpg').click();
    await press(page, 'Enter', 'ArrowLeft', 'i');
    const details = page.getByRole('region', { name: 'Details' });
    await details.getByText('Leica M6').waitFor();
    await expect.poll(() => details.getByRole('img', { name: 'Histogram' }).locator('path').count()).toBe(3);
    await button(details, 'd.jpg').waitFor();
    await button(page.getByRole('navigation', { name: 'Filmstrip' }), 'f.jpg').click();
    await details.getByText('23:04:00').waitFor();
    await press(page, '2', 'i', 'Escape');
    await expect.poll(() => marksOf('f.jpg')).toBe('2 stars');
    await press(page, 'ArrowLeft');
    expect(await selected(page)).toEqual(['e.jpg']);
  });

  test('goes full screen, and plays a slideshow of the selection', async () => {
    await photo(page, 'c.jpg').click();
    await photo(page, 'e.jpg').click({ modifiers: ['ControlOrMeta'] });
    await press(page, 'p', 'Shift+F');
    await expect.poll(() => page.evaluate(() => document.fullscreenElement !== null)).toBe(true);
    await expect.poll(title).toBe('e.jpg');
    await press(page, 'Escape', 'Escape');
    await viewer(page).waitFor({ state: 'detached' });
    await expect.poll(() => page.evaluate(() => document.fullscreenElement)).toBe(null);
  });
});

describe('files', () => {
  test('export writes the chosen size and overwrites nothing', async () => {
    const target = join(outside, 'exported');
    mkdirSync(target);
    for (const size of ['Small', 'Original']) {
      await rightClick(photo(page, 'a.jpg'), 'Export…');
      await radio(page, size).click();
      await button(page, size === 'Small' ? 'Choose a folder…' : 'Export').click();
      // The second time, the folder is remembered.
      if (size === 'Small') await typePath(page, target);
      await expect.poll(() => readdirSync(target)).toContain(size === 'Small' ? 'a.jpg' : 'a (2).jpg');
      await dialog(page).first().waitFor({ state: 'detached' });
    }
    const widths = ['a.jpg', 'a (2).jpg'].map(async (name) => (await sharp(join(target, name)).metadata()).width);
    expect((await Promise.all(widths)).sort()).toEqual([1024, 2400]);
    await expectMessage(page, 'Exported 1 file and 1 sidecar to “exported”');
  });

  test('copy puts the picture on the clipboard', async () => {
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await photo(page, 'b.jpg').click();
    await press(page, 'ControlOrMeta+C');
    await expectMessage(page, 'Copied');
    expect(await page.evaluate(async () => (await navigator.clipboard.read())[0].types)).toEqual(['image/png']);
  });

  // Only on Linux can the trash be pointed at a temporary folder.
  test.runIf(process.platform === 'linux')('the trash asks first, and the next photo takes over', async () => {
    await photo(page, 'd.jpg').click();
    await press(page, 'Delete');
    await button(page, 'Cancel').click();
    expect(existsSync(join(folder, 'Zürich/d.jpg'))).toBe(true);
    await expect.poll(() => page.locator(':focus').getAttribute('role')).toBe('listbox');
    await press(page, 'Shift+F10');
    await choose(page, 'Move to trash');
    await button(page, 'Move to trash').click();
    await expect.poll(() => selected(page)).toEqual(['e.jpg']);
    expect(readdirSync(join(outside, 'data/Trash/files'))).toHaveLength(1);
  });
});
