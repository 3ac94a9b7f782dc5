// Stands in for the `electron` module under the built main bundle. Each part is checked against electron.d.ts,
// and refuses what Electron refuses.
import { existsSync, rmSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { assertReady, desk, events } from './desk.ts';

export { ClipboardItem, clipboard, nativeImage } from './clipboard.ts';
export { choose, itemsOf, Menu } from './menu.ts';
export { session } from './session.ts';
export { BrowserWindow, invokeFrom, ipcMain, protocol, windows } from './window.ts';
export { desk };

export const app = Object.assign(events, {
  isPackaged: false,
  whenReady: () => desk.ready.promise,
  getPath: (name) => desk.paths.get(name) ?? homedir(),
  setPath(name, path) {
    if (!existsSync(path)) throw new Error(`Failed to set path: ${path}`);
    desk.paths.set(name, path);
  },
  requestSingleInstanceLock(data) {
    const userData = desk.paths.get('userData');
    // Chromium makes the lock of symbolic links, and a failure looks just like another instance.
    if (desk.driveWithoutLinks && userData?.startsWith(desk.driveWithoutLinks)) return false;
    desk.lock = { userData, data: structuredClone(data) };
    return true;
  },
  quit() {
    const event = new Event('will-quit', { cancelable: true });
    events.emit('will-quit', event);
    if (!event.defaultPrevented) desk.exit.resolve(0);
  },
  exit: (code = 0) => desk.exit.resolve(code),
} satisfies Partial<Electron.App>);

export const dialog = {
  showErrorBox: (title, content) => void desk.errorBoxes.push(`${title}: ${content}`),
  async showOpenDialog(first: Electron.BaseWindow | Electron.OpenDialogOptions, second?: Electron.OpenDialogOptions) {
    assertReady('dialog');
    const { properties = ['openFile'] } = second ?? (first as Electron.OpenDialogOptions);
    const path = desk.nextPath;
    desk.nextPath = undefined;
    // Windows and Linux offer folders alone if they are asked for both.
    const isOffered = path && statSync(path).isDirectory() === properties.includes('openDirectory');
    const filePaths = isOffered ? [path] : [];
    return { canceled: filePaths.length === 0, filePaths };
  },
} satisfies Partial<Electron.Dialog>;

export const shell = {
  showItemInFolder: (path) => void desk.shown.push(path),
  async openPath(path) {
    desk.opened.push(path);
    return process.platform === 'linux' ? new Promise<never>(() => {}) : desk.openFailure;
  },
  async trashItem(path) {
    if (desk.isTrashBroken) throw new Error('Failed to move item to trash');
    rmSync(path);
    desk.trashed.push(path);
  },
} satisfies Partial<Electron.Shell>;

export const nativeTheme: Pick<Electron.NativeTheme, 'themeSource' | 'shouldUseDarkColors'> = {
  themeSource: 'system',
  shouldUseDarkColors: false,
};
