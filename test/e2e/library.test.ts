import { once } from 'node:events';
import { existsSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { backUp } from '../../src/main/library/backups.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { type App, setUpBrowser } from '../support/browser.ts';
import { writeFile, writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { dialog, expectMessage, expectShown, press, SIX, sidebarRow, typePath, viewer, writeSix } from './browsing.ts';
import { importJson } from './importJson.ts';
import { button, dropFile, photo, radio, results, rightClick } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder: home, outside } = temporaryFolders();
const pictures = join(home, 'Pictures');
const moved = join(home, 'Moved');
const libraryFolder = join(outside, 'library');
let app: App;
let page: Page;

/** Stands in for the model's host. It keeps each request waiting until a test answers it. */
const downloads: ServerResponse[] = [];
const hub = createServer((_, response) => downloads.push(response));

async function launch() {
  const endpoint = `http://127.0.0.1:${(hub.address() as AddressInfo).port}`;
  const env = { HOME: home, USERPROFILE: home, XDG_CONFIG_HOME: home, HF_ENDPOINT: endpoint };
  app = await openApp({ libraryFolder, env });
  page = app.page;
}

beforeAll(async () => {
  await writeSix(pictures);
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  await launch();
});

afterAll(() => {
  hub.closeAllConnections();
  hub.close();
});

test('the first run reaches Find similar in three actions, with the model offered and ticked', async () => {
  expect(await page.getByRole('checkbox', { name: /Recognise subjects \(\d+ MB download\)/ }).isChecked()).toBe(true);
  expect(await page.getByRole('list', { name: 'What Tessera finds' }).textContent()).toContain('One thing in a photo');
  await expectNoFaults(page);
  expect(downloads).toHaveLength(0);
  await button(page, 'Use my Pictures folder').click();
  await expectShown(page, SIX);
  await rightClick(photo(page, 'a.jpg'), 'Find similar');
  await expect.poll(() => results(page).count()).toBe(5);
  await button(page, 'Close the trays').click();
  await sidebarRow(page, 'All photos').click();
});

test('a download shows its progress, says why it failed, and can be tried again and cancelled', async () => {
  await page.getByRole('progressbar', { name: 'Recognise subjects' }).waitFor();
  await expect.poll(() => downloads.length).toBe(1);
  downloads[0].writeHead(404).end();
  await button(page, 'Why?').click();
  const row = dialog(page).getByRole('region', { name: 'Recognise subjects' });
  expect(await row.getByRole('alert').textContent()).toContain('404');
  await expectNoFaults(page);
  await button(row, 'Try again').click();
  await button(row, 'Cancel').click();
  await button(row, 'From a folder…').click();
  await typePath(page, pictures);
  await expect.poll(() => row.getByRole('alert').textContent()).toContain('model.safetensors');
});

test('settings apply at once, and the user’s marks go out to sidecars and one file, and come back', async () => {
  const { ids } = await app.call('photos.layout', {});
  await app.call('photos.rate', { ids: [ids[5]], rating: 3 });
  await radio(page, 'Dark').click();
  await expect.poll(() => page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe('rgb(23, 23, 23)');
  await radio(page, 'System').click();
  await page.getByText('Show a RAW and its JPEG as one photo').click();
  await expect.poll(async () => (await app.call('settings.get', {})).pairRawWithJpeg).toBe(false);
  await button(page, 'Write sidecars').click();
  await expectMessage(page, 'Wrote 1 sidecar');
  const sidecar = readdirSync(pictures).find((name) => name.endsWith('.xmp'));
  expect(sidecar).toMatch(/^f\./);

  const album = await app.call('albums.create', { name: 'Exported', ids: [ids[0]] });
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export…').click()]);
  expect(download.suggestedFilename()).toMatch(/^Tessera .*\.json$/);
  await app.call('albums.delete', { id: album.id });
  await app.call('photos.rate', { ids: [ids[5]], rating: 5 });
  await importJson(page, { name: 'notes.json', mimeType: 'application/json', buffer: Buffer.from('{}') });
  await expectMessage(page, 'notes.json was not imported. It is not an export of Tessera.');
  await importJson(page, await download.path());
  await expectMessage(page, 'Imported');
  // The rating is newer than the file's.
  await page.getByText('In the library: 5 stars. In the file: 3 stars. The library’s was kept.').waitFor();
  await button(page, 'OK').click();
  await button(page, 'Close').click();
  await expect.poll(() => photo(page, 'f.jpg').getAttribute('aria-description')).toBe('5 stars');
  await sidebarRow(page, 'Exported').click();
  await expectShown(page, ['a.jpg']);
  await rightClick(sidebarRow(page, 'Exported'), 'Delete album');
  await expectShown(page, SIX);
});

test('a bad file is listed with its reason, can be tried again, and leaves the list when mended', async () => {
  const path = writeFile(join(pictures, 'broken.jpg'), '');
  await sidebarRow(page, 'Problems').click();
  await page.getByText('The file is empty.').waitFor();
  await expectNoFaults(page);
  await button(page, 'Try again: broken.jpg').click();
  await expectMessage(page, 'Trying again');
  await writePhoto(path, { seed: 9 });
  await page.getByText('Every photo was read').waitFor();
  rmSync(path);
  await sidebarRow(page, 'All photos').click();
  await expectShown(page, SIX);
});

test('indexing shows its progress, and pauses and resumes', async () => {
  await app.call('index.pause', { stage: 'photos', paused: true });
  const path = await writePhoto(join(pictures, 'new.jpg'), { seed: 10 });
  await page.getByRole('region', { name: 'Activity' }).getByText('Paused').waitFor();
  await button(page, 'Resume indexing photos').click();
  await expectShown(page, ['new.jpg', ...SIX]);
  rmSync(path);
  await expectShown(page, SIX);
});

test('an offline folder stays browsable, and Locate folder relinks it', async () => {
  renameSync(pictures, moved);
  await app.indexed();
  await page.getByText('“Pictures” is offline.').waitFor();
  await expect.poll(() => photo(page, 'a.jpg').getAttribute('aria-description')).toBe('offline');
  await photo(page, 'a.jpg').dblclick();
  const note = await viewer(page).getByText('only its preview').boundingBox();
  await press(page, '2');
  await expectMessage(page, '2 stars');
  await press(page, 'ControlOrMeta+z');
  await expectMessage(page, 'Undone');
  const message = await page.getByRole('status', { name: 'Messages' }).boundingBox();
  expect(message!.y + message!.height).toBeLessThan(note!.y);
  await press(page, 'Escape');

  await button(page, 'Locate folder…').click();
  await typePath(page, join(home, 'Nowhere'));
  await expect.poll(() => page.getByRole('textbox', { name: 'Folder path' }).getAttribute('aria-invalid')).toBe('true');
  await expectNoFaults(page);
  await page.getByRole('textbox', { name: 'Folder path' }).fill(home);
  await page.getByRole('option', { name: 'Moved' }).click();
  await button(page, 'Use this folder').click();
  await expect.poll(() => photo(page, 'f.jpg').getAttribute('aria-description')).toBe('5 stars');
});

test('removing a folder says what is forgotten, and Undo brings it back', async () => {
  await rightClick(sidebarRow(page, 'Moved'), 'Remove from Tessera…');
  expect(await dialog(page).textContent()).toContain('forget 6 photos, with the ratings of 1 photo.');
  await button(page, 'Remove').click();
  await page.getByText('Welcome to Tessera').waitFor();
  await button(page, 'Undo').click();
  await expect.poll(() => photo(page, 'f.jpg').getAttribute('aria-description')).toBe('5 stars');
  expect(existsSync(join(moved, 'f.jpg'))).toBe(true);
});

test('a folder dropped on a browser opens the chooser', async () => {
  await writePhoto(join(outside, 'more/g.jpg'), { seed: 11 });
  await dropFile(page.getByRole('main'), join(outside, 'more'));
  await dialog(page).getByText('A browser does not tell').waitFor();
  await typePath(page, join(outside, 'more'));
  await expectShown(page, ['g.jpg']);
});

test('Settings makes a backup, and goes back to it', async () => {
  const { ids } = await app.call('photos.layout', {});
  await press(page, 'ControlOrMeta+,');
  await button(page, 'Back up now').click();
  await expectMessage(page, 'Backed up the library');
  await button(page, 'Close').click();
  await app.call('albums.create', { ids, name: 'Later' });
  await sidebarRow(page, 'Later').waitFor();
  await press(page, 'ControlOrMeta+,');
  await button(page, 'Restore…').click();
  await page.getByRole('menuitem', { name: /Made by you/ }).click();
  await button(page, 'Restore').click();
  await expectMessage(page, 'Restored the backup');
  await button(page, 'Close').click();
  await expect.poll(() => sidebarRow(page, 'Later').count()).toBe(0);
});

test('a damaged database is announced, and its backup restored', async () => {
  await app.close();
  const libraryPaths = libraryPathsIn(libraryFolder);
  backUp({ libraryPaths, reason: 'daily' });
  writeFileSync(libraryPaths.database, 'Not a database. '.repeat(1000));

  await launch();
  await page.getByText('The library was damaged').waitFor();
  await expectNoFaults(page);
  await button(page, 'Restore the backup').click();
  await sidebarRow(page, 'Moved').click();
  await expectShown(page, SIX);
});

test('a database that is only missing is not called damaged', async () => {
  await app.close();
  rmSync(libraryPathsIn(libraryFolder).database);

  await launch();
  await page.getByRole('heading', { name: 'The library’s database is missing' }).waitFor();
  expect(await page.getByRole('main').textContent()).not.toContain('damaged');
  await button(page, 'Restore the backup').click();
  await sidebarRow(page, 'Moved').click();
  await expectShown(page, SIX);
});
