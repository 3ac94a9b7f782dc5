import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Locator, Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { setUpFiles } from '../media/card.ts';
import { filesIn, unzip } from '../modules/files/support.ts';
import { type App, setUpBrowser } from '../support/browser.ts';
import { collectErrors } from '../support/chromium.ts';
import { writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { dialog, expectMessage, expectShown, press, selected } from './browsing.ts';
import { button } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { exiftool, tag } = setUpFiles();
const { folder, outside } = temporaryFolders();
const [card, clients] = [join(outside, 'card'), join(outside, 'clients/new')];
let app: App;
let page: Page;

beforeAll(async () => {
  for (const seed of [1, 2, 3, 4])
    await writePhoto(join(card, `DCIM/IMG_${seed}.JPG`), { seed, takenAt: `2024-06-0${seed}T10:00:00` });
  await tag(join(card, 'DCIM/IMG_4.JPG'), '-GPSLatitude*=41.9', '-GPSLongitude*=12.48', '-Copyright=Studio');
  mkdirSync(folder);
  // With a folder, since an import from the first-run screen would download the model that is ticked there.
  app = await openApp({ folders: [folder], env: { XDG_DATA_HOME: join(outside, 'data') } });
  page = app.page;
});

const field = (name: string) => page.getByRole('textbox', { name, exact: true });
const hasFocus = (target: Locator) => target.evaluate((element) => element.contains(document.activeElement));
const focusOn = (target: Locator) => expect.poll(() => hasFocus(target)).toBe(true);
const contentsOf = (path: string) =>
  filesIn(path).map((name) => [
    name,
    createHash('sha1')
      .update(readFileSync(join(path, name)))
      .digest('hex'),
  ]);

async function tabTo(target: Locator) {
  for (let presses = 0; presses < 25 && !(await hasFocus(target)); presses++) await press(page, 'Tab');
  expect(await hasFocus(target)).toBe(true);
}

async function typeInto(name: string, text: string) {
  await tabTo(field(name));
  await press(page, 'ControlOrMeta+a');
  await page.keyboard.type(text);
}

// Only on Linux can the system trash be pointed at a temporary folder. The tests after it use what it has imported.
const onLinux = test.runIf(process.platform === 'linux');

onLinux('a card becomes a delivered ZIP by keyboard alone', async () => {
  const onCard = contentsOf(card);
  await page.getByRole('navigation', { name: 'Library' }).waitFor();
  await press(page, 'ControlOrMeta+i');
  await typeInto('Folder path', `${card}\n`);
  await button(page, 'Import 4 photos').waitFor();
  await typeInto('Tags', 'Wedding, People/Ann\n');
  await expectMessage(page, 'Imported and verified 4 photos');
  await dialog(page).waitFor({ state: 'detached' });
  await app.indexed();
  await expectShown(page, ['IMG_4.JPG', 'IMG_3.JPG', 'IMG_2.JPG', 'IMG_1.JPG']);

  // A flag moves on to the next photo, and a rating does not.
  await press(page, 'Home');
  await expect.poll(() => selected(page)).toEqual(['IMG_4.JPG']);
  await press(page, '5', 'k', 'x', 'k', 'x');
  await expect.poll(async () => (await app.call('photos.rejected', { filter: {} })).ids).toHaveLength(2);
  await press(page, 'ControlOrMeta+Shift+X');
  await focusOn(button(page, 'Move to trash'));
  await press(page, 'Enter');
  await expectMessage(page, 'Moved 2 photos to the trash');
  await expectShown(page, ['IMG_4.JPG', 'IMG_2.JPG']);
  await dialog(page).waitFor({ state: 'detached' });

  await press(page, 'ControlOrMeta+a', 'ControlOrMeta+e');
  await page.getByText('1 of these originals holds the position where it was taken').waitFor();
  await tabTo(page.getByRole('combobox', { name: 'Preset' }));
  await page.keyboard.type('Client');
  await typeInto('Name of the ZIP', 'For Ann');
  await typeInto('File names', 'Wedding {n}');
  await typeInto('Folder', clients);
  await expectNoFaults(page);
  await press(page, 'Enter');
  await expectMessage(page, 'Exported 2 files to “For Ann.zip”');
  await focusOn(page.getByRole('listbox', { name: 'Photos' }));

  expect(readdirSync(clients)).toEqual(['For Ann.zip']);
  const delivered = unzip(join(clients, 'For Ann.zip'));
  expect(filesIn(delivered)).toEqual(['Wedding 1.jpg', 'Wedding 2.jpg']);
  const tags = await exiftool.readRaw(join(delivered, 'Wedding 2.jpg'));
  expect(tags).toMatchObject({
    Rating: 5,
    Subject: 'Wedding',
    Copyright: 'Studio',
    DateTimeOriginal: '2024:06:04 10:00:00',
  });
  expect(Object.keys(tags).filter((name) => /GPS|Person/.test(name))).toEqual([]);
  expect(contentsOf(card)).toEqual(onCard);
});

onLinux('the dialog remembers, saves a preset, refuses a bad pattern, and makes a folder', async () => {
  await dialog(page).waitFor({ state: 'detached' });
  await press(page, 'ControlOrMeta+e');
  expect([await field('Folder').inputValue(), await field('File names').inputValue()]).toEqual([
    clients,
    'Wedding {n}',
  ]);
  await field('File names').fill('../{n}');
  await page.getByText('A pattern cannot lead out of the folder.').waitFor();
  expect(await button(page, 'Export').isDisabled()).toBe(true);
  await field('File names').fill('{date}');

  const preset = page.getByRole('combobox', { name: 'Preset' });
  await button(page, 'Save preset…').click();
  await typeInto('Name', 'Proofs\n');
  await expect.poll(() => preset.inputValue()).toBe('Proofs');
  await preset.selectOption('Email');
  await preset.selectOption('Proofs');

  await button(page, 'Browse…').click();
  await button(page, 'New folder…').click();
  await typeInto('Name', 'June\n');
  await page.getByText('This folder will be made').waitFor();
  await button(page, 'Choose').click();
  await button(page, 'Export').click();
  await expectMessage(page, 'Photos.zip');
  expect(filesIn(unzip(join(clients, 'June/Photos.zip')))).toEqual(['2024-06-02.jpg', '2024-06-04.jpg']);
});

onLinux('a gallery shows text as text, works by keyboard, and asks for nothing outside its folder', async () => {
  const text = '"><img src=x onerror=alert(1)></template></title></script>&amp;';
  const { ids } = await app.call('photos.layout', {});
  await app.call('photos.correct', { ids: [ids[1]], title: text, caption: text, copyright: text });
  const request = { ids, folder: clients, gallery: true, name: text, pattern: "it's 100% #{n} & more" };
  const [index] = (await app.call('files.export', request)).written;

  const visitor = await page.context().newPage();
  const errors = collectErrors(visitor);
  const requests: string[] = [];
  visitor.on('request', (request) => requests.push(request.url()));
  await visitor.goto(pathToFileURL(index).href);
  expect([await visitor.title(), await visitor.locator('h1').textContent()]).toEqual([text, text]);
  const widths = (where: string) =>
    visitor.locator(`${where} img`).evaluateAll((all) => all.map((image) => (image as HTMLImageElement).naturalWidth));
  await expect.poll(() => widths('body')).toEqual([240, 240]);
  await expectNoFaults(visitor);

  await press(visitor, 'Tab', 'Enter', 'ArrowRight');
  expect(await dialog(visitor).locator('#position, h2, p').allTextContents()).toEqual(['2 / 2', text, text]);
  await expect.poll(() => widths('dialog')).toEqual([240]);
  await expectNoFaults(visitor);
  await press(visitor, 'Escape');
  await focusOn(visitor.getByRole('link', { name: text }));
  await visitor.waitForFunction(() => history.state === null);
  await press(visitor, 'Enter');
  await dialog(visitor).waitFor();
  await visitor.goBack();
  await focusOn(visitor.getByRole('link', { name: text }));

  const ownFolder = pathToFileURL(join(index, '../')).href;
  expect([errors, requests.filter((url) => !url.startsWith(ownFolder))]).toEqual([[], []]);
});
