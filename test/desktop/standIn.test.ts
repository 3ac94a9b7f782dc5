// The built main and preload bundles on a stand-in for Electron, with the built window in Chromium.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { toLaunchArguments } from '../../src/main/host/launch.ts';
import { commands } from '../../src/shared/commands.ts';
import { collectErrors, launchChromium } from '../support/chromium.ts';
import { makeLibrary } from '../support/library.ts';
import { writePhoto } from '../support/pictures.ts';
import { firstRun, type User } from './firstRun.ts';
import { bootStandIn, type StandIn } from './stand-in/boot.ts';

const library = makeLibrary();
const errors: string[] = [];
let browser: Browser;
let electron: StandIn;
let desk: StandIn['desk'];
let page: Page;

const user: User = {
  willChoosePath: (path) => Object.assign(desk, { nextPath: path }),
  willChooseMenuItem: (label) => Object.assign(desk, { nextMenuLabel: label }),
};
const menuItems = () => electron.itemsOf(desk.applicationMenu);
const clickMenu = (id: string) => (menuItems().find((item) => item.id === id) as any).click();
const photo = (name: string) => page.getByRole('listbox', { name: 'Photos' }).getByRole('option', { name });
const bridge = (method: string, ...args: unknown[]) =>
  page.evaluate(([method, args]: any) => (window as any).tessera[method](...args), [method, args]);

beforeAll(async () => {
  browser = await launchChromium();
  const context = await browser.newContext({ reducedMotion: 'reduce' });
  context.setDefaultTimeout(20_000);
  context.on('page', (opened) => collectErrors(opened, errors));
  const launch = { libraryFolder: library.libraryFolder, nodePath: process.execPath, folders: [] };
  electron = bootStandIn(context, ['--some-chromium-switch', ...toLaunchArguments(launch)]);
  desk = electron.desk;
  page = await desk.page.promise;
});
afterEach(() => {
  expect([...errors.splice(0), ...desk.errorBoxes.splice(0)]).toEqual([]);
});
afterAll(async () => {
  electron.app.quit();
  await desk.exit.promise;
  await browser.close();
  await library.dispose();
});

test('add a folder, see thumbnails, right-click, get results', () => firstRun(page, user, library.photos));

test('the application menu holds every command, runs them, and takes no key from a text field', async () => {
  const ours = menuItems().filter(({ id }) => id);
  expect(ours.map(({ id }) => id).sort()).toEqual(Object.keys(commands).sort());
  expect(ours.filter(({ registerAccelerator }) => registerAccelerator !== false)).toEqual([]);
  clickMenu('back');
  await photo('blue.jpg').click();
  clickMenu('rate4');
  await expect.poll(async () => (await library.list())['blue.jpg'].rating).toBe(4);
});

test('a photo is shown in its folder, opened, copied and dragged out', async () => {
  const path = library.at('blue.jpg');
  for (const command of ['showInFolder', 'openWithDefaultApp', 'copy']) clickMenu(command);
  await bridge('startDrag', [await library.id('blue.jpg')]);
  await expect.poll(() => desk).toMatchObject({ shown: [path], opened: [path], dragged: [path], clipboard: [{}] });
  expect((desk.clipboard[0]['image/png'] as Blob).size).toBeGreaterThan(1000);
  expect(await bridge('showInFolder', 999)).toMatchObject({ error: { code: 'not-found' } });
});

test('the system trash is used, and a file that it refuses stays', async () => {
  const input = { ids: [await library.id('green.jpg')] };
  desk.isTrashBroken = true;
  expect(await bridge('call', 'files.trash', input)).toMatchObject({ value: { trashed: 0, failures: [{}] } });
  expect(existsSync(library.at('green.jpg'))).toBe(true);
  desk.isTrashBroken = false;
  await bridge('call', 'files.trash', input);
  expect(desk.trashed).toEqual([library.at('green.jpg')]);
});

test('a dismissed menu or dialog answers null, and an error keeps its code', async () => {
  expect(await bridge('showMenu', [{ type: 'item', id: 'a', label: 'A' }])).toBeNull();
  expect(await bridge('chooseFolder', 'Choose')).toBeNull();
  expect(await bridge('call', 'photos.rate', { ids: 'all' })).toMatchObject({ error: { code: 'invalid-input' } });
});

test('the native theme follows the setting', async () => {
  await bridge('call', 'settings.set', { theme: 'dark' });
  await expect.poll(() => electron.nativeTheme.themeSource).toBe('dark');
});

test('a second launch hands its folder to the first', async () => {
  expect(desk.lock).toEqual({ userData: join(library.libraryFolder, 'desktop'), data: { folders: [] } });
  const more = join(library.base, 'more');
  await writePhoto(join(more, 'late.jpg'), { seed: 9 });
  electron.app.emit('second-instance', {}, [], '/', { folders: [more, join(library.base, 'nowhere')] });
  await photo('late.jpg').waitFor();
  expect(desk.errorBoxes.splice(0)).toEqual([expect.stringContaining('nowhere')]);
  expect(electron.windows).toHaveLength(1);
});

test('the window is sandboxed, goes nowhere else, and only its top frame is answered', async () => {
  const { webContents } = electron.windows[0];
  expect(desk.windowOptions).toMatchObject({
    windowStatePersistence: true,
    webPreferences: { sandbox: true, contextIsolation: true },
  });
  expect([desk.opensWindows(), desk.permits('media'), desk.permits('fullscreen')]).toEqual([false, false, true]);
  const navigation = Object.assign(new Event('will-navigate', { cancelable: true }), {
    url: 'https://photos.example/',
  });
  webContents.emit('will-navigate', navigation);
  expect(navigation.defaultPrevented).toBe(true);

  const own = { origin: 'tessera://app', parent: null };
  const askFrom = (frame: any) => electron.invokeFrom(webContents, frame, 'call', ['status', {}]);
  expect(await askFrom(own)).toHaveProperty('value');
  for (const frame of [null, { ...own, origin: 'https://photos.example' }, { ...own, parent: own }]) {
    await expect(askFrom(frame)).rejects.toThrow('only its own page');
  }
});
