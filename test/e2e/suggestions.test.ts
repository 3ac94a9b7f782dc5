import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { flatten } from '../../src/shared/trees.ts';
import { type App, setUpBrowser } from '../support/browser.ts';
import { writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { dialog, expectMessage, press, sidebarRow, viewer } from './browsing.ts';
import { button, photo } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const HUES = { red: 0, yellow: 60, green: 120, cyan: 180, blue: 240 };
const openApp = setUpBrowser();
const { folder } = temporaryFolders();
let app: App;
let page: Page;
let seed = 0;

const write = (colour: string, index: number) =>
  writePhoto(join(folder, `${colour}${index}.jpg`), { hue: HUES[colour], seed: seed++, width: 90, height: 90 });
const idsOf = async (...names: string[]) =>
  (await app.call('photos.find', { paths: names.map((name) => join(folder, `${name}.jpg`)) })) as number[];

async function tagged(path: string) {
  const tag = flatten(await app.call('tags.list', {})).find((tag) => tag.path === path);
  const { ids } = tag ? await app.call('photos.layout', { filter: { tagIds: [tag.id] } }) : { ids: [] };
  return (await app.call('photos.get', { ids })).map(({ name }) => name).sort();
}

const review = () => page.getByRole('listbox', { name: 'Suggested photos' });
async function onPage(selected?: boolean): Promise<string[]> {
  const options = review().getByRole('option', { selected });
  await expect.poll(async () => (await options.count()) - (await options.locator('img').count())).toBe(0);
  return options.locator('img').evaluateAll((images: any[]) => images.map(({ alt }) => alt));
}

async function selectInAllPhotos(name: string) {
  await sidebarRow(page, 'All photos').click();
  await photo(page, name).click();
}

beforeAll(async () => {
  await Promise.all(
    Object.keys(HUES).flatMap((colour) => [0, 1, 2, 3, 4, 5, 6, 7].map((index) => write(colour, index))),
  );
  app = await openApp({ folders: [folder], browser: { viewport: { width: 1440, height: 1400 } } });
  page = app.page;
  await app.call('tags.add', { ids: await idsOf('green0', 'green1', 'green2'), tag: 'Green' });
  await app.call('tags.add', { ids: await idsOf('red0', 'red1', 'red2', 'red3'), tag: 'Red, warm' });
});

test('the tag box offers the likely tag first, and a comma parts tags', async () => {
  await selectInAllPhotos('green7.jpg');
  await press(page, 't');
  await expect.poll(() => dialog(page).getByRole('option').allTextContents()).toEqual(['GreenLikely', 'Red, warm4']);
  await page.keyboard.type('Venice, red, warm, holiday');
  await press(page, 'Enter');
  await expectMessage(page, 'Tagged 1 photo Venice, Red, warm, holiday');
  expect(await tagged('holiday')).toEqual(['green7.jpg']);
  await press(page, 'Control+z');
  await expect.poll(async () => (await app.call('tags.list', {})).length).toBe(2);
});

test('a page is answered by key, and one undo brings it back as it was answered', async () => {
  const before = await tagged('Green');
  await sidebarRow(page, 'Green').click();
  await button(page, 'Suggest more').waitFor();
  await press(page, 'v');
  await review().waitFor();
  const names = await onPage();
  await expectNoFaults(page);
  await press(page, 'z');
  await viewer(page).waitFor();
  await press(page, 'ArrowRight', 'n');
  await viewer(page).waitFor({ state: 'detached' });
  expect(await review().locator('[data-verdict=no] img').getAttribute('alt')).toBe(names[1]);
  await press(page, 'Home');

  const [skipped, ...greens] = names.filter((name) => name.startsWith('green'));
  expect(greens.length).toBeGreaterThan(1);
  await press(page, ...names.map((name) => (name === skipped ? 's' : greens.includes(name) ? 'y' : 'n')));
  expect(await onPage(true)).toEqual(greens);
  expect(await tagged('Green')).toEqual(before);
  await press(page, 'Enter');
  await expectMessage(page, 'skipped 1');
  expect(await tagged('Green')).toEqual([...before, ...greens].sort());
  await expect.poll(async () => (await onPage()).filter((name) => names.includes(name))).toEqual([]);

  await press(page, 'Control+z');
  await expect.poll(() => onPage()).toEqual(names);
  expect([await onPage(true), await tagged('Green')]).toEqual([greens, before]);
  await press(page, 'Enter');
  await expect.poll(() => tagged('Green')).toHaveLength(before.length + greens.length);
});

test('after an import the sidebar counts the new suggestions, which come ticked', async () => {
  await sidebarRow(page, 'All photos').click();
  await Promise.all([write('green', 8), write('green', 9), write('blue', 8)]);
  await app.indexed();
  await sidebarRow(page, '2 new suggestions for Green').click();
  await expect.poll(() => onPage(true)).toEqual(expect.arrayContaining(['green8.jpg', 'green9.jpg']));
  await sidebarRow(page, 'All photos').click();
  await sidebarRow(page, '2 new suggestions for Green').waitFor({ state: 'detached' });
});

test('a box teaches a tag by keyboard alone', async () => {
  await selectInAllPhotos('blue0.jpg');
  await press(page, 'Shift+R');
  await button(dialog(page), 'Selected rectangle').waitFor();
  await press(page, 'ArrowRight', 'Shift+ArrowRight');
  await expectNoFaults(page);
  await press(page, 'Enter');
  await page.getByRole('combobox', { name: 'What is it?' }).waitFor();
  await page.keyboard.type('Sky');
  await press(page, 'Enter');
  await review().locator('[data-shape]').first().waitFor();
  expect(await tagged('Sky')).toEqual(['blue0.jpg']);
});

test('a search is saved as a tag, whose review follows it into a merge', async () => {
  await selectInAllPhotos('cyan0.jpg');
  await press(page, 's');
  await button(page, 'Save as a tag that learns').click();
  await page.getByRole('combobox', { name: 'Tag' }).waitFor();
  await page.keyboard.type('Sea');
  await press(page, 'Enter');
  await review().waitFor();
  expect(await tagged('Sea')).toEqual(['cyan0.jpg']);

  const { id } = (await app.call('tags.list', {})).find(({ path }) => path === 'Sea')!;
  await app.call('tags.rename', { id, to: 'Sky' });
  await page.getByRole('heading', { name: 'Sky', level: 1 }).waitFor();
});
