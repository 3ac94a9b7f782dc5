import type { Page } from 'playwright-core';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { markShots, SCREENSHOT, writeShots } from '../modules/finding/support.ts';
import { type App, setUpBrowser } from '../support/browser.ts';
import { runCli } from '../support/cli.ts';
import { expectNoFaults } from './axe.ts';
import { dialog, press, sidebarRow } from './browsing.ts';
import { button, namesOf, rightClick } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();
let app: App;
let page: Page;
let tags: Record<string, number>;

const box = () => page.getByRole('searchbox');
const select = (name: string, label: string) =>
  page.getByRole('combobox', { name, exact: true }).selectOption({ label });
const completions = () => page.getByRole('listbox', { name: 'Completions' }).getByRole('option').allTextContents();
const chips = () => page.locator('[aria-label="Filters in use"] > span').allTextContents();
const expectChips = (...labels: string[]) => expect.poll(chips).toEqual(labels);
const expectTitle = (name: string) => page.getByRole('heading', { name, exact: true, level: 1 }).waitFor();

/** Behind an open dialog too. */
function expectPhotos(...names: string[]) {
  const shown = () => namesOf(page.locator('[aria-label=Photos] [role=option]'));
  return expect.poll(async () => (await shown()).map((name) => name.replace('.jpg', '')).sort()).toEqual(names);
}

async function enter(text: string) {
  await box().fill(text);
  await page.keyboard.press('Enter');
}

beforeAll(async () => {
  await writeShots(folder);
  app = await openApp({ folders: [folder] });
  page = app.page;
  tags = await markShots(app.call, folder);
});

beforeEach(async () => {
  await sidebarRow(page, 'All photos').click();
  await expectChips();
});

test('a place and a date, a person and a tag, a kind and a rating become chips that can be removed', async () => {
  await enter('Rome May 2014');
  await expectChips('Rome', 'May 2014');
  await expectPhotos('forum', 'trevi');
  expect(await box().inputValue()).toBe('');
  await button(page, 'Remove May 2014').click();
  await expectPhotos('forum', 'tiber', 'trevi');
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Photos');
  await enter('5 stars');
  await expectPhotos('forum');
  await button(page, 'Clear all').click();

  await enter('Anna beach');
  await expectChips('Anna Rossi', 'Beach');
  await expectTitle('All photos');
  await expectPhotos('sand');
  await box().press('Backspace');
  await expectPhotos('forum', 'sand');
  await enter('videos 2023');
  await expectChips('Anna Rossi', 'Videos', '2023');
  await page.getByText('No photo matches').waitFor();
});

test('completions count as one types, and are taken by key or by click', async () => {
  await sidebarRow(page, 'Beach').click();
  await box().pressSequentially('an');
  await expect.poll(completions).toEqual(['Anna Rossi 1']);
  await press(page, 'ArrowDown');
  await expectNoFaults(page);
  await press(page, 'Enter');
  await expectChips('Anna Rossi');
  await expectTitle('Beach');
  await expectPhotos('sand');

  await sidebarRow(page, 'All photos').click();
  await box().pressSequentially('trev ita');
  await page.getByRole('option', { name: 'Italy 1' }).click();
  await expectChips('Italy');
  expect(await box().inputValue()).toBe('trev ');
  await expectPhotos('trevi');
});

test('the filters for tags, cameras and screenshots, and the calendar', async () => {
  await button(page, 'Filters').click();
  expect(await button(dialog(page), 'JPEG').count()).toBe(0);
  for (const [field, tag] of [
    ['Require a tag', 'Beach'],
    ['Require a tag', 'Annabel'],
    ['Leave out a tag', 'Rossi'],
  ]) {
    await page.getByRole('combobox', { name: field }).fill(tag);
    await page.getByRole('listbox', { name: 'Suggestions' }).getByRole('option', { name: tag }).click();
  }
  await page.getByRole('radio', { name: 'Any of them' }).click();
  await expectPhotos('IMG_2014', 'trevi');
  await select('Camera', 'X100 (1)');
  await expectChips('Beach or Annabel', 'X100', 'Not Anna Rossi');
  await select('Camera', 'Any camera');
  await button(dialog(page), 'Untagged').click();
  await select('Screenshots', 'Only these');
  await expectPhotos(SCREENSHOT);
  await select('Screenshots', 'Left out');
  await expectPhotos('liberty', 'taxi', 'tiber');

  await button(page, 'Choose dates').click();
  await select('Year', '2014');
  await select('Month', 'May');
  await expectNoFaults(page);
  for (const day of [20, 31]) await page.getByRole('button', { name: `${day} May 2014` }).click();
  await expectPhotos('liberty');
  expect(await page.getByRole('textbox', { name: 'From' }).inputValue()).toBe('2014-05-20');
  await button(page, 'Choose dates').click();
  await select('Year', '2016');
  await button(page, 'All of 2016').click();
  await expectPhotos('tiber');
  await press(page, 'Escape');
});

test('a smart album follows the photos, is changed and undone, and is not widened by the loss of its tag', async () => {
  await sidebarRow(page, 'Beach').click();
  await enter('3 stars');
  await expectPhotos('sand');
  await button(page, 'Save as a smart album').click();
  expect(await page.getByRole('textbox', { name: 'Name' }).inputValue()).toBe('Beach, 3 stars or more');
  await page.keyboard.type('Seaside\n');
  await expectTitle('Seaside');
  await expectChips('Beach', '3 stars or more');
  await app.call('photos.rate', { ids: (await app.call('photos.layout', { filter: { text: 'IMG' } })).ids, rating: 4 });
  await expectPhotos('IMG_2014', 'sand');

  await button(page, 'Remove Beach').click();
  await button(page, 'Update the smart album').click();
  await expectPhotos('IMG_2014', 'forum', 'sand');
  await button(page, 'Update the smart album').waitFor({ state: 'detached' });
  await press(page, 'Control+z');
  await expectChips('Beach', '3 stars or more');

  await app.call('tags.delete', { id: tags.Beach });
  await expectChips('A deleted tag', '3 stars or more');
  await expectPhotos();
  await app.call('history.undo', {});
  await rightClick(sidebarRow(page, 'Seaside'), 'Delete smart album');
  await sidebarRow(page, 'Seaside').waitFor({ state: 'detached' });
});

test('the command line has the same filters and smart albums, and the window shows them', async () => {
  const lines = [
    ['list', '--text', 'Rome May 2014'],
    ['list', '--untagged', '--unrated', '--no-screenshots', '--with-place'],
    ['list', '--camera', 'eos 5d'],
    ['list', '--camera', 'eos', '--not-tag', 'people/annabel', '--shape', 'landscape', '--added-within', '1'],
    ['list', '--camera', 'Leica'],
    ['list', '--place', 'new york'],
    ['list', '--place', 'Roma, Italia'],
    ['smart-album', 'save', 'Canon', '--lens', '50mm'],
    ['list', '--smart-album', 'canon'],
    ['list', '--not-tag', 'Nobody'],
  ];
  const input = lines.map((line) => JSON.stringify(line)).join('\n');
  const { stdout } = await runCli(['--library', app.libraryFolder, 'batch'], { input });
  const answers = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const names = ({ photos }) => photos?.map(({ path }) => /(\w+)\.jpg$/.exec(path)?.[1]).join(' ');
  expect(answers.map((answer) => names(answer) ?? answer)).toEqual([
    'trevi forum',
    'tiber liberty',
    'tiber forum',
    'tiber forum',
    '',
    'liberty',
    'tiber trevi forum',
    { changed: 1 },
    'forum',
    { error: 'There is no tag "Nobody". See "tessera tag list".' },
  ]);
  await sidebarRow(page, 'Canon').click();
  await expectChips('EF 50mm');
  await expectPhotos('forum');
});
