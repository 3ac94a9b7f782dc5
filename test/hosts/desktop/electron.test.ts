import { createRequire } from 'node:module';
import { _electron } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { toLaunchArguments } from '../../../src/main/hosts/common/launch.ts';
import { collectErrors } from '../../support/chromium.ts';
import { temporaryLibrary } from '../../support/library.ts';
import { hasElectron, root } from './binary.ts';
import { firstRun, type User } from './firstRun.ts';

test('in real Electron: add a folder, see thumbnails, right-click, get results', async ({ skip }) => {
  skip(!hasElectron, "Electron's binary is not installed");
  skip(process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY, 'There is no display');

  const { libraryFolder, photos } = temporaryLibrary();
  const app = await _electron.launch({
    executablePath: createRequire(import.meta.url)('electron'),
    args: [root, ...toLaunchArguments({ libraryFolder, nodePath: process.execPath, folders: [] })],
  });
  onTestFinished(() => app.close());
  const page = await app.firstWindow();
  const errors = collectErrors(page);

  const user: User = {
    willChoosePath: (path) =>
      app.evaluate(({ dialog }, path) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] });
      }, path),
    willChooseMenuItem: (label) =>
      app.evaluate(({ Menu }, label) => {
        Menu.prototype.popup = function (options) {
          this.items.find((item) => item.label === label)?.click();
          options?.callback?.();
        };
      }, label),
  };
  await firstRun(page, user, photos);
  expect(errors).toEqual([]);
});
