// The built main and preload bundles on a stand-in for Electron, with the built window in Chromium.
import { join } from 'node:path';
import { afterAll, afterEach, expect } from 'vitest';
import { toLaunchArguments } from '../../../src/main/hosts/common/launch.ts';
import { collectErrors, launchChromium } from '../../support/chromium.ts';
import { makeLibrary } from '../../support/library.ts';
import type { User } from './firstRun.ts';
import { bootStandIn } from './stand-in/boot.ts';

/** Await it once, at the top of a test file. The library lies on a drive without symbolic links, as exFAT is. */
export async function startStandInApp(platform: NodeJS.Platform, library = makeLibrary(), folders: string[] = []) {
  const errors: string[] = [];
  const browser = await launchChromium();
  const context = await browser.newContext({
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  context.setDefaultTimeout(20_000);
  context.on('page', (opened) => collectErrors(opened, errors));
  const launch = { libraryFolder: library.libraryFolder, nodePath: process.execPath, folders };
  const electron = bootStandIn(platform, ['--some-chromium-switch', ...toLaunchArguments(launch)], {
    browser: context,
    paths: new Map([['appData', join(library.base, 'settings')]]),
    driveWithoutLinks: library.libraryFolder,
  });
  const { desk } = electron;
  const quit = desk.exit.promise.then(() => `The app quit without a window. ${desk.errorBoxes}`);
  const page = await Promise.race([desk.page.promise, quit]);
  if (typeof page === 'string') throw new Error(page);

  afterEach(() => {
    expect([...errors.splice(0), ...desk.errorBoxes.splice(0)]).toEqual([]);
  });
  afterAll(async () => {
    electron.app.quit();
    await desk.exit.promise;
    await browser.close();
    await library.dispose();
  });

  const user: User = {
    willChoosePath: (path) => Object.assign(desk, { nextPath: path }),
    willChooseMenuItem: (label) => Object.assign(desk, { nextMenuLabel: label }),
  };
  const menuItems = () => electron.itemsOf(desk.applicationMenu);
  return {
    electron,
    desk,
    library,
    page,
    user,
    menuItems,
    webContents: electron.windows[0].webContents,
    clickMenu: (name: string) => electron.choose(menuItems().find(({ id, role }) => (id ?? role) === name)!),
    photo: (name: string) => page.getByRole('listbox', { name: 'Photos' }).getByRole('option', { name }),
    bridge: (method: string, ...args: unknown[]) =>
      page.evaluate(([method, args]: any) => (window as any).tessera[method](...args), [method, args]),
    /** The text on the clipboard, or else the type and size of its picture. */
    readClipboard: () =>
      page.evaluate(async () => {
        const [item] = await navigator.clipboard.read();
        if (!item?.types.includes('image/png')) return navigator.clipboard.readText();
        const { width, height } = await createImageBitmap(await item.getType('image/png'));
        return `image/png ${width} × ${height}`;
      }),
  };
}
