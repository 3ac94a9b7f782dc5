import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import { writeFile, writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { dialog, expectMessage, expectShown, press, sidebarRow, viewer } from './browsing.ts';
import { button, choose, namesOf, photo, radio, rightClick } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder, outside } = temporaryFolders();
let app: App;
let page: Page;

const [LONDON, ROME] = [
  { latitude: 51.5074, longitude: -0.1278 },
  { latitude: 41.8902, longitude: 12.4922 },
];
const PHOTOS = [
  ['Holiday/a.jpg', '2024-06-01', ROME],
  ['Holiday/b.jpg', '2024-06-02', ROME],
  ['Holiday/c.jpg', '2024-06-03', ROME],
  ['Photos from 2024/x.jpg', '2024-03-10', LONDON],
  ['Photos from 2024/y.jpg', '2024-01-10', LONDON],
  ['Photos from 2023/z.jpg', '2023-11-10', LONDON],
  ['Photos from 2019/old.jpg', '2019-06-02', undefined],
] as const;

const files = (letters: string) => [...letters].map((letter) => `${letter}.jpg`);
const main = () => page.getByRole('main');
const title = () => page.getByRole('heading', { level: 1 }).textContent();
const cards = (group: string) => page.getByRole('list', { name: group }).locator('strong').allTextContents();
const card = (name: string) => main().getByRole('button', { name: new RegExp(`^${name} `) });
const album = async () => (await app.call('albums.list', {}))[0];
const idOf = async (name: string) => (await app.call('photos.find', { paths: [join(folder, name)] }))[0];
const coverOf = (name: string) => card(name).locator('img').getAttribute('src');
const thumbnailOf = async (id: number) => (await app.call('photos.thumbnails', { ids: [id] }))[0].dataUrl;

beforeAll(async () => {
  for (const [seed, [name, day, geoData]] of PHOTOS.entries()) {
    const takenAt = `${day}T12:00:00`;
    await writePhoto(join(folder, name), { seed, takenAt });
    writeFile(
      join(folder, `${name}.json`),
      JSON.stringify({ photoTakenTime: { timestamp: Date.parse(takenAt) / 1000 }, geoData }),
    );
  }
  writeFile(join(folder, 'Holiday/metadata.json'), JSON.stringify({ title: 'Roma <b>' }));
  app = await openApp({ folders: [folder] });
  page = app.page;
  await page.clock.setFixedTime(new Date(2025, 5, 2, 9));
});

test('days tell their year and their place, and no heading spans two years', async () => {
  await page.getByRole('button', { name: /3 June? 2024 · Rome$/ }).waitFor();
  await page.getByRole('button', { name: /10 Nov(ember)? 2023 · London$/ }).waitFor();
  const headings = () => main().getByRole('heading', { level: 2 }).allTextContents();
  expect((await headings()).slice(0, 2)).toEqual(['January – June 2024', 'November 2023']);
  await radio(page, 'Months').click();
  await page.getByRole('button', { name: /June 2024 · Rome$/ }).waitFor();
  expect((await headings()).slice(0, 2)).toEqual(['2024', '2023']);
});

test('Years has covers of years, trips and this day, which open by key and follow the marks', async () => {
  await radio(page, 'Years').click();
  await expect.poll(() => cards('Years')).toEqual(['2024', '2023', '2019']);
  expect([await cards('On this day'), await cards('Trips')]).toEqual([['1 year ago', '6 years ago'], ['Rome']]);
  await expectNoFaults(page);

  const favourite = (await idOf('Photos from 2024/y.jpg'))!;
  await app.call('photos.favourite', { ids: [favourite], favourite: true });
  await expect.poll(() => coverOf('2024')).toBe(await thumbnailOf(favourite));

  await card('1 year ago').focus();
  await press(page, 'End', 'Enter');
  await expectShown(page, files('cba'));
  expect(await title()).toBe('Rome');
  await press(page, 'Alt+ArrowLeft');
  await expect.poll(() => page.locator(':focus strong').textContent()).toBe('Rome');
  await press(page, 'ArrowUp', 'ArrowRight', 'Enter');
  await expectShown(page, files('z'));
  await press(page, 'Shift+Y');
  await button(page, 'Show all years together').click();
  await expectShown(page, ['b.jpg', 'old.jpg']);
});

test('a Takeout’s album is ordered by drag and by key, and that is undone', async () => {
  await sidebarRow(page, 'Roma <b>').click();
  await expectShown(page, files('cba'));
  await photo(page, 'a.jpg').dragTo(photo(page, 'c.jpg'), { targetPosition: { x: 10, y: 40 } });
  await expectShown(page, files('acb'));
  await button(page, 'Sort: By hand').waitFor();
  await photo(page, 'a.jpg').click();
  await press(page, 'Alt+Shift+ArrowRight', 'Alt+Shift+ArrowRight');
  await expectShown(page, files('cba'));
  await press(page, 'ControlOrMeta+Z');
  await expectShown(page, files('cab'));

  await button(page, 'Sort: By hand').click();
  await choose(page, 'Name');
  await expectShown(page, files('abc'));
  await photo(page, 'a.jpg').click();
  await press(page, 'Alt+Shift+End');
  await expectMessage(page, 'only in the album’s own order');
  await button(page, 'Show it').click();
  await expectShown(page, files('cab'));
});

test('an album plays and exports in its order', async () => {
  await sidebarRow(page, 'All photos').click();
  await rightClick(sidebarRow(page, 'Roma <b>'), 'Slideshow');
  await viewer(page).waitFor();
  // The first Escape stops the slideshow.
  await press(page, 'Escape');
  const filmstrip = page.getByRole('navigation', { name: 'Filmstrip' }).getByRole('button');
  await expect.poll(() => namesOf(filmstrip)).toEqual(files('cab'));
  await press(page, 'Escape');
  await viewer(page).waitFor({ state: 'detached' });

  await sidebarRow(page, 'Roma <b>').click();
  await expectShown(page, files('cab'));
  const asked = page.waitForRequest('**/api/exports.summary');
  await button(page, 'Export the album').click();
  const ids = await Promise.all(files('cab').map((name) => idOf(`Holiday/${name}`)));
  expect((await asked).postDataJSON()).toMatchObject({ ids, oldestFirst: false });
  await dialog(page)
    .getByRole('heading', { name: /Export 3 photos/ })
    .waitFor();
  await press(page, 'Escape');
  await dialog(page).waitFor({ state: 'detached' });
});

test('an album gets a cover, and is filed by drag and by menu', async () => {
  await photo(page, 'b.jpg').click();
  await press(page, 'Shift+C');
  const id = (await idOf('Holiday/b.jpg'))!;
  await expect.poll(album).toMatchObject({ coverId: id });

  await sidebarRow(page, 'All albums').click();
  await button(main(), 'New folder…').click();
  await dialog(page).getByRole('textbox').fill('Travel');
  await press(page, 'Enter');
  await sidebarRow(page, 'Roma <b>').dragTo(sidebarRow(page, 'Travel'));
  await expectMessage(page, 'Moved Roma <b> to Travel');
  await card('Travel').click();
  await expect.poll(() => coverOf('Roma <b>')).toBe(await thumbnailOf(id));
  await expectNoFaults(page);

  await card('Roma <b>').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Move to' }).click();
  await page.getByRole('menuitem', { name: 'No folder' }).click();
  await page.getByText('This folder is empty').waitFor();
  expect(await album()).toMatchObject({ folderId: null });
});

test('a folder with only an Apple Photos library says why it is empty, and what to do', async () => {
  await writePhoto(join(outside, 'Photos Library.photoslibrary/originals/a.jpg'));
  await app.call('folders.add', { path: outside });
  await app.indexed();
  await sidebarRow(page, 'outside').click();
  await page.getByRole('heading', { name: 'The photos are inside “Photos Library”' }).waitFor();
  expect(await main().getByRole('listitem').first().textContent()).toContain('Export Unmodified Originals');
});
