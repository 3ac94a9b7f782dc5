// What the window asks for before it is needed, and that nothing hangs on it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page, Request } from 'playwright-core';
import { beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import { writeFile, writePhoto } from '../support/pictures.ts';
import { expectMessage, grid, press, sidebarRow, viewer } from './browsing.ts';
import { button } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder, outside } = temporaryFolders();
const COUNT = 300;
let app: App;
let page: Page;
let requests: Request[] = [];

const requestsFor = (part: string) => requests.filter((request) => request.url().includes(part));
const thumbnailsAsked = (): number[] => requestsFor('photos.thumbnails').flatMap((each) => each.postDataJSON().ids);
const tiles = () => grid(page).getByRole('option');
const results = () => page.getByRole('listbox', { name: 'Results' });
const lastIndex = async () => Number(await tiles().last().getAttribute('data-index'));

/** Calls of that name get no answer until the function that this gives is called. */
async function holdBack(call: string) {
  const { promise, resolve } = Promise.withResolvers<void>();
  await page.route(`**/api/${call}`, (route) => promise.then(() => route.continue()));
  onTestFinished(() => page.unrouteAll({ behavior: 'ignoreErrors' }));
  return resolve;
}

beforeAll(async () => {
  await writePhoto(join(outside, 'seed.jpg'), { width: 480, height: 320, takenAt: '2024-06-01T10:00:00' });
  const seed = readFileSync(join(outside, 'seed.jpg'));
  for (let index = 0; index < COUNT; index++)
    writeFile(join(folder, `${index}.jpg`), Buffer.concat([seed, Buffer.from(String(index))]));
  app = await openApp({ folders: [folder] });
  page = app.page;
  page.on('request', (request) => requests.push(request));
});

beforeEach(async () => {
  await page.goto('about:blank');
  await app.call('settings.set', { view: '' });
  requests = [];
  await page.goto(app.url);
  await tiles().first().locator('img').waitFor();
});

test('a launch takes few files, and asks for the first thumbnails without waiting for the grid', async () => {
  expect(requestsFor('/assets/').length).toBeLessThan(10);

  await holdBack('stacks.list');
  await page.goto('about:blank');
  requests = [];
  await page.goto(app.url);
  const { ids } = await app.call('photos.layout', {});
  await expect.poll(thumbnailsAsked).toEqual(expect.arrayContaining(ids.slice(0, 20)));
  expect(await tiles().count()).toBe(0);
});

test('the sidebar counts nothing before the listing has come, or has failed', async () => {
  const { promise, resolve: fail } = Promise.withResolvers<void>();
  await page.route('**/api/photos.layout', (route) => promise.then(() => route.abort()));
  onTestFinished(() => page.unrouteAll({ behavior: 'ignoreErrors' }));
  await page.goto('about:blank');
  requests = [];
  await page.goto(app.url);
  await sidebarRow(page, 'All photos').waitFor();
  expect(requestsFor('tags.list')).toEqual([]);
  fail();
  await expect.poll(() => sidebarRow(page, 'Duplicates').isVisible()).toBe(true);
});

test('scrolling loads the thumbnails ahead, and a jump loads none that it passes', async () => {
  const { ids } = await app.call('photos.layout', {});
  const before = await lastIndex();
  await tiles().first().hover();
  await page.mouse.wheel(0, 600);
  await expect.poll(lastIndex).toBeGreaterThan(before + 15);
  await expect.poll(async () => thumbnailsAsked().includes(ids[(await lastIndex()) + 20])).toBe(true);

  await page.getByRole('slider', { name: 'Timeline' }).press('End');
  await grid(page)
    .locator(`[data-index="${COUNT - 1}"] img`)
    .waitFor();
  expect(thumbnailsAsked()).not.toContain(ids[COUNT / 2]);
});

test('a search opens although its thumbnails are late, and once for two quick presses', async () => {
  const release = await holdBack('photos.thumbnails');
  await tiles().first().click();
  await grid(page).evaluate((listbox) => {
    for (const _ of [1, 2])
      listbox.dispatchEvent(new KeyboardEvent('keydown', { key: 's', code: 'KeyS', bubbles: true }));
  });
  await results().getByRole('option').first().waitFor();
  release();
  await results().locator('img').first().waitFor();
  await button(page, 'Back').click();
  await expect.poll(() => grid(page).isVisible()).toBe(true);
});

test('the viewer fetches its photo once, and keeps messages above its filmstrip', async () => {
  const { ids } = await app.call('photos.layout', {});
  await tiles().first().dblclick();
  await viewer(page).locator('[data-shown] img + img:not([data-loading])').waitFor();
  expect(requestsFor(`pictures/full/${ids[0]}?`)).toHaveLength(1);

  await press(page, 'ControlOrMeta+z');
  await expectMessage(page, 'Nothing to undo');
  const message = (await page.getByRole('status', { name: 'Messages' }).boundingBox())!;
  const filmstrip = (await page.getByRole('navigation', { name: 'Filmstrip' }).boundingBox())!;
  expect(message.y + message.height).toBeLessThan(filmstrip.y);
});

test('the map starts to load when the pointer reaches its row, and not before', async () => {
  expect(requestsFor('places.extent')).toEqual([]);
  await sidebarRow(page, 'Places').hover();
  await expect.poll(() => requestsFor('places.extent')).toHaveLength(1);
});
