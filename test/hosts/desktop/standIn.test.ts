// The stand-in as on Linux.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { commands } from '../../../src/shared/commands.ts';
import { mockProxy, startHub, status } from '../../models/hub.ts';
import { writeMovie, writeStill } from '../../support/livePhotos.ts';
import { writePhoto } from '../../support/pictures.ts';
import { firstRun } from './firstRun.ts';
import { startStandInApp } from './standInApp.ts';

// The engine's thread copies the environment as it starts, so the hub comes first.
const hub = await startHub(status(403));
afterAll(hub.close);
const { electron, desk, library, page, user, webContents, menuItems, clickMenu, photo, bridge, readClipboard } =
  await startStandInApp('linux');

async function showAllPhotos() {
  await page.getByRole('button', { name: 'All photos' }).click();
  await photo('blue.jpg').click();
}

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
  await expect.poll(() => desk).toMatchObject({ shown: [path], opened: [path], dragged: [path] });
  await expect.poll(readClipboard).toBe('image/png 240 × 160');
  expect(await bridge('openWithDefaultApp', await library.id('blue.jpg'))).not.toHaveProperty('error');
  expect(await bridge('showInFolder', 999)).toMatchObject({ error: { code: 'not-found' } });
});

test('a copied photo is pasted as an example', async () => {
  clickMenu('paste');
  await page.getByRole('listbox', { name: 'Results' }).waitFor();
  expect(await page.getByRole('listbox', { name: 'Results' }).getByRole('option').count()).toBeGreaterThan(0);
  await showAllPhotos();
});

test('the menu fills the screen, although the page has seen no gesture', async () => {
  const read = (expression: string) => () => webContents.executeJavaScript(expression);
  await expect.poll(read('navigator.userActivation.isActive')).toBe(false);
  clickMenu('fullScreen');
  await expect.poll(read('document.fullscreenElement !== null')).toBe(true);
  await page.keyboard.press('Escape');
  await expect.poll(read('document.fullscreenElement !== null')).toBe(false);
});

test('a menu that is opened by key appears on the focused photo, ticks its marks and acts on it', async () => {
  await photo('blue.jpg').click();
  await page.mouse.move(2, 2);
  user.willChooseMenuItem('2 stars');
  await page.keyboard.press('Shift+F10');
  await expect.poll(async () => (await library.list())['blue.jpg'].rating).toBe(2);
  const { x, y, width, height } = (await photo('blue.jpg').boundingBox())!;
  expect(desk.popups.at(-1)).toMatchObject({
    at: { x: expect.closeTo(x + width / 2, -1), y: expect.closeTo(y + height / 2, -1) },
    ticked: ['4 stars'],
  });
});

test('a text field has a menu of its own, in its own place, and the Edit menu acts on its text', async () => {
  const field = page.getByRole('searchbox');
  await field.fill('blu');
  user.willChooseMenuItem('selectAll');
  await page.keyboard.press('ContextMenu');
  await expect.poll(() => page.evaluate(() => String(getSelection()))).toBe('blu');
  const { at, labels } = desk.popups.at(-1)!;
  expect(labels).toEqual(['cut', 'copy', 'paste', 'selectAll']);
  expect(await field.evaluate((input, { x, y }: any) => document.elementFromPoint(x, y) === input, at)).toBe(true);
  clickMenu('copy');
  await expect.poll(readClipboard).toBe('blu');
  await field.fill('');
  await showAllPhotos();
});

test('photos are exported to the folder that is chosen in the system’s dialog', async () => {
  clickMenu('exportPhotos');
  user.willChoosePath(library.trashFolder);
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^(Export|Choose)/ })
    .click();
  await expect.poll(() => readdirSync(library.trashFolder).sort()).toEqual(['blue.jpg', 'blue.jpg.xmp']);
});

test('each dialog offers only its kind of thing', async () => {
  const answers: unknown[] = [];
  for (const method of ['chooseFolder', 'chooseFile']) {
    for (const path of [library.photos, library.at('blue.jpg')]) {
      user.willChoosePath(path);
      answers.push(await bridge(method, 'Choose'));
    }
  }
  expect(answers).toEqual([library.photos, null, null, library.at('blue.jpg')]);
});

test('a dropped picture is searched for, and a dropped folder is added', async () => {
  const folder = join(library.base, 'dropped');
  const picture = await writePhoto(join(folder, 'sea.jpg'), { seed: 20, hue: 230 });
  await webContents.drop([picture], { x: 640, y: 500 });
  const best = page.getByRole('listbox', { name: 'Results' }).getByRole('option').first();
  await expect.poll(() => best.getAttribute('aria-label')).toBe('blue.jpg');

  await showAllPhotos();
  await webContents.drop([folder], { x: 640, y: 500 });
  await photo('sea.jpg').waitFor();
  expect(await library.call('folders.list', {})).toContainEqual(expect.objectContaining({ path: folder }));
  await showAllPhotos();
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
  expect(await bridge('showMenu', [{ type: 'item', id: 'a', label: 'A' }], { x: 0.5, y: -1 })).toBeNull();
  expect(desk.popups.at(-1)?.at).toEqual({ x: 1, y: 0 });
  expect(await bridge('chooseFolder', 'Choose')).toBeNull();
  expect(await bridge('call', 'photos.rate', { ids: 'all' })).toMatchObject({ error: { code: 'invalid-input' } });
});

test('the native theme follows the setting', async () => {
  await bridge('call', 'settings.set', { theme: 'dark' });
  await expect.poll(() => electron.nativeTheme.themeSource).toBe('dark');
});

test('a model is downloaded through the system’s proxy, if that is set for the hub', async () => {
  const proxy = await mockProxy();
  const install = () => bridge('call', 'models.install', {});
  expect(await install()).toMatchObject({ error: { message: expect.stringContaining('403') } });
  expect([hub.requests.length, proxy.tunnels.length]).toEqual([1, 0]);
  desk.proxyFor = (url) => (process.env.HF_ENDPOINT!.startsWith(url) ? `PROXY ${proxy.host};DIRECT` : 'DIRECT');
  await install();
  expect([hub.requests.length, proxy.tunnels.length]).toEqual([2, 1]);
});

test('the spell checker fetches no dictionary', () => {
  expect(desk.fetchedDictionaries).toEqual([]);
});

test('the window’s preferences stay in the library, and its lock is kept off the library’s drive', () => {
  expect(desk.paths.get('sessionData')).toBe(join(library.libraryFolder, 'desktop'));
  expect(desk.lock?.userData).toMatch(join(library.base, 'settings', 'Tessera', 'instances'));
});

test('a second launch hands its folder to the first', async () => {
  expect(desk.lock).toMatchObject({ data: { folders: [] } });
  const more = join(library.base, 'more');
  await writePhoto(join(more, 'late.jpg'), { seed: 9 });
  electron.app.emit('second-instance', {}, [], '/', { folders: [more, join(library.base, 'nowhere')] });
  await photo('late.jpg').waitFor();
  expect(desk.errorBoxes.splice(0)).toEqual([expect.stringContaining('nowhere')]);
  expect(electron.windows).toHaveLength(1);
});

test('a Live Photo is dragged out with its movie', async () => {
  const pair = [await writeStill(library.at('live.JPG')), await writeMovie(library.at('live.MOV'))];
  await expect.poll(async () => (await library.list())['live.JPG']?.live).toBe(true);
  desk.dragged.length = 0;
  await bridge('startDrag', [await library.id('live.JPG')]);
  await expect.poll(() => desk.dragged).toEqual(pair);
});

test('the window is sandboxed, goes nowhere else, and only its top frame is answered', async () => {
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
