import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import { writeFile, writePhoto } from '../support/pictures.ts';
import { dialog, grid, press, selected, shown, sidebarRow, viewer } from './browsing.ts';
import { button, choose, photo, radio } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder, outside } = temporaryFolders();
const COUNT = 120;
const nameOf = (index: number) => `${String(index).padStart(3, '0')}.jpg`;
const names = (...indices: number[]) => indices.map(nameOf);
let app: App;
let page: Page;

/** Ten photos a month, two a day, back from December 2024. */
function addPhoto(index: number, name = nameOf(index)) {
  const bytes = Buffer.concat([readFileSync(join(outside, 'seed.jpg')), Buffer.from(name)]);
  const time = new Date(2024, 11 - Math.floor(index / 10), 20 - Math.floor((index % 10) / 2), 12 - (index % 2));
  utimesSync(writeFile(join(folder, name), bytes), time, time);
}

const topOf = async (name: string) => (await photo(page, name).boundingBox())!.y;
const timeline = () => page.getByRole('slider', { name: 'Timeline' });

beforeAll(async () => {
  await writePhoto(join(outside, 'seed.jpg'), { width: 96, height: 64 });
  for (let index = 0; index < COUNT; index++) addPhoto(index);
  app = await openApp({ folders: [folder] });
  page = app.page;
  await photo(page, nameOf(0)).waitFor();
});

test('only the rows in view exist, and small days share a row under their month', async () => {
  expect((await shown(page)).length).toBeLessThan(COUNT / 2);
  expect(await page.getByRole('heading', { level: 2 }).first().textContent()).toBe('December 2024');
  expect(await topOf(nameOf(2))).toBe(await topOf(nameOf(0)));
  await page.getByRole('button', { name: /19 Dec(ember)? 2024/ }).click();
  expect(await selected(page)).toEqual(names(2, 3));
});

test('clicks and keys select as in a file manager', async () => {
  await photo(page, nameOf(1)).click();
  await photo(page, nameOf(3)).click({ modifiers: ['Shift'] });
  await photo(page, nameOf(2)).click({ modifiers: ['ControlOrMeta'] });
  expect(await selected(page)).toEqual(names(1, 3));
  await press(page, 'Home', 'ArrowRight', 'Shift+ArrowRight');
  expect(await selected(page)).toEqual(names(1, 2));
  await press(page, 'Home', 'ArrowDown');
  const [below] = await selected(page);
  expect(await topOf(below)).toBeGreaterThan(await topOf(nameOf(0)));
  await press(page, 'ControlOrMeta+A');
  await page.getByText('120 of 120 photos selected').waitFor();
  await press(page, 'End');
  await expect.poll(() => selected(page)).toEqual(names(COUNT - 1));
  await press(page, 'Home', 'Escape');
  expect(await selected(page)).toEqual([]);
});

test('a drag from the background selects what it touches', async () => {
  const [first, second] = await Promise.all(names(0, 1).map((name) => photo(page, name).boundingBox()));
  await page.mouse.move(first!.x - 8, first!.y + 10);
  await page.mouse.down();
  await page.mouse.move(second!.x + 20, second!.y + 40, { steps: 3 });
  await page.mouse.up();
  expect(await selected(page)).toEqual(names(0, 1));
});

test('the scrubber goes to a month, by mouse and by key', async () => {
  await timeline().getByText('Jun').click();
  await expect.poll(() => timeline().getAttribute('aria-valuetext')).toBe('June 2024');
  await photo(page, nameOf(60)).waitFor();
  await timeline().press('ArrowDown');
  await expect.poll(() => timeline().getAttribute('aria-valuetext')).toBe('May 2024');
});

test('the place and the selection survive Back, a new photo above, and a change of size', async () => {
  await photo(page, nameOf(72)).click();
  const top = await topOf(nameOf(72));
  await sidebarRow(page, 'Favourites').click();
  await page.getByText('No favourites yet').waitFor();
  await press(page, 'Alt+ArrowLeft');
  await expect.poll(() => selected(page)).toEqual(names(72));
  expect(await topOf(nameOf(72))).toBe(top);

  addPhoto(-10, 'later.jpg');
  await page.getByText('1 of 121 photos selected').waitFor();
  await page.getByRole('button', { name: /new photo/ }).waitFor({ state: 'detached' });
  expect(await topOf(nameOf(72))).toBe(top);

  const { width } = (await photo(page, nameOf(72)).boundingBox())!;
  await press(page, '-', '-', '-');
  expect((await photo(page, nameOf(72)).boundingBox())!.width).toBeLessThan(width);
  expect(await topOf(nameOf(72))).toBe(top);
  await press(page, '=', '=', '=');
});

test('the browser’s Back and Forward step through dialogs, the viewer and views', async () => {
  const title = (name: string) => page.getByRole('heading', { level: 1, name }).waitFor();
  await sidebarRow(page, 'Favourites').click();
  await sidebarRow(page, 'All photos').click();
  await photo(page, nameOf(0)).dblclick();
  await press(page, 't');
  await dialog(page).waitFor();
  for (const closed of [dialog(page), viewer(page)]) {
    await closed.waitFor();
    await page.goBack();
    await closed.waitFor({ state: 'detached' });
  }
  await page.goForward();
  await viewer(page).waitFor();

  // What the window closes by itself leaves no step behind.
  const entry = () => page.evaluate(() => history.state.entry);
  const viewing = await entry();
  await press(page, 'Escape');
  await expect.poll(entry).toBe(viewing - 1);
  await page.goBack();
  await title('Favourites');
  await page.goForward();
  await title('All photos');

  const mouse = await page.context().newCDPSession(page);
  for (const [button, name] of [
    ['back', 'Favourites'],
    ['forward', 'All photos'],
  ] as const) {
    for (const type of ['mousePressed', 'mouseReleased'] as const)
      await mouse.send('Input.dispatchMouseEvent', { type, button, x: 700, y: 20, clickCount: 1 });
    await title(name);
  }
  await expect.poll(entry).toBe(viewing - 1);

  // The steps from before a reload do not hold Back up.
  await page.reload();
  await title('All photos');
  await page.goBack();
  await press(page);
  expect(await entry()).toBe(viewing - 2);
});

test('photos that arrive wait only for a grid in use, and never outnumber those on show', async () => {
  const layout = await app.call('photos.layout', {});
  const status = await app.call('status', {});
  let added = 0;
  await page.route('**/api/status', (route) => route.fulfill({ json: { value: { ...status, scanning: true } } }));
  await page.route('**/api/photos.layout', (route) => {
    const ids = [...Array.from({ length: added }, (_, index) => 1_000_000 + added - index), ...layout.ids];
    return route.fulfill({ json: { value: { ids, aspects: ids.map(() => 1500), days: [] } } });
  });
  async function arrive(count: number) {
    added += count;
    await app.call('photos.correct', { ids: [layout.ids[0]], title: String(added) });
    await page
      .getByText(`${layout.ids.length + added} photos`)
      .first()
      .waitFor();
  }
  const offer = page.getByRole('button', { name: /new photo/ });
  const listed = () => grid(page).getByRole('option').first().getAttribute('aria-setsize');

  await photo(page, nameOf(0)).click();
  await page.mouse.move(0, 0);
  await press(page, 'Home', 'Escape');
  await arrive(1);
  await arrive(2);
  expect(await offer.count()).toBe(0);

  const stopClockAt = (time: number) => page.evaluate(`void (Date.now = () => ${time})`);
  const now = Date.now();
  await stopClockAt(now);
  await photo(page, nameOf(0)).hover();
  await arrive(1);
  expect(await offer.textContent()).toBe('Show 1 new photo');
  await stopClockAt(now + 10_000);
  await arrive(1);
  expect(await offer.count()).toBe(0);
  await page.evaluate('void (Date.now = () => Number(new Date()))');

  await photo(page, nameOf(0)).click();
  await arrive(5);
  expect(await offer.textContent()).toBe('Show 5 new photos');
  await arrive(200);
  await expect.poll(listed).toBe(String(layout.ids.length + added));
  expect(await selected(page)).toEqual(names(0));

  await page.unrouteAll({ behavior: 'wait' });
  await arrive(-added);
});

test('the view is remembered, with its place', async () => {
  await radio(page, 'Months').click();
  await timeline().getByText('Aug').click();
  await photo(page, nameOf(40)).waitFor();
  const top = await topOf(nameOf(40));
  const remembered = async () => JSON.parse((await app.call('settings.get', {})).view);
  const [id] = await app.call('photos.find', { paths: [join(folder, nameOf(40))] });
  await expect.poll(remembered).toMatchObject({ preferences: { grouping: 'month' }, place: { id } });
  await page.reload();
  await photo(page, nameOf(40)).waitFor();
  expect(await topOf(nameOf(40))).toBe(top);
  expect(await radio(page, 'Months').isChecked()).toBe(true);
});

test('a change just before the window closes is remembered too', async () => {
  await radio(page, 'Days').click();
  await page.goto('about:blank');
  const remembered = async () => JSON.parse((await app.call('settings.get', {})).view);
  await expect.poll(remembered).toMatchObject({ preferences: { grouping: 'day' } });
  await page.goBack();
  await radio(page, 'Months').click();
});

test('sorting starts at the top of the new order', async () => {
  await button(page, 'Sort: Newest first').click();
  await choose(page, 'Oldest first');
  await expect.poll(async () => (await shown(page))[0]).toBe(nameOf(COUNT - 1));
  await button(page, 'Sort: Oldest first').click();
  await choose(page, 'Name');
  await expect.poll(async () => (await shown(page)).slice(0, 2)).toEqual(names(0, 1));
  expect(await timeline().count()).toBe(0);
});

test('a list taller than a browser allows still reaches its last photo', async () => {
  const { ids } = await app.call('photos.layout', { sort: { by: 'name', descending: false } });
  const filler = Array.from({ length: 300_000 }, (_, index) => 1_000_000 + index);
  const long = [ids[0], ...filler, ids[1]];
  await page.route('**/api/photos.layout', (route) =>
    route.fulfill({ json: { value: { ids: long, aspects: long.map(() => 5000), days: [] } } }),
  );
  // The window saves its view a moment after the last change, and would otherwise reopen where it was before.
  await expect.poll(async () => (await app.call('settings.get', {})).view).toContain('"by":"name"');
  await page.reload();
  await photo(page, nameOf(0)).click();
  await press(page, 'End');
  await expect.poll(() => selected(page)).toEqual(names(1));
  const last = (await photo(page, nameOf(1)).boundingBox())!;
  expect(last.y + last.height).toBeGreaterThan(700);
  expect(last.y + last.height).toBeLessThanOrEqual(800);
  expect((await grid(page).boundingBox())!.height).toBeLessThanOrEqual(8_000_000);
});
