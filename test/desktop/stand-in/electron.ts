// Stands in for the `electron` module under the built main bundle. Each part is checked against electron.d.ts,
// and refuses what Electron refuses.
import { EventEmitter } from 'node:events';
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { desk } from './desk.ts';
import { assertReady } from './window.ts';

export { BrowserWindow, invokeFrom, ipcMain, protocol, windows } from './window.ts';
export { desk };

type Template = Electron.MenuItemConstructorOptions[];

const events = new EventEmitter();

export const app = Object.assign(events, {
  isPackaged: false,
  whenReady: () => desk.ready.promise,
  getPath: (name) => desk.paths.get(name) ?? homedir(),
  setPath(name, path) {
    if (!existsSync(path)) throw new Error(`Failed to set path: ${path}`);
    desk.paths.set(name, path);
  },
  requestSingleInstanceLock(data) {
    desk.lock = { userData: desk.paths.get('userData'), data: structuredClone(data) };
    return true;
  },
  quit() {
    const event = new Event('will-quit', { cancelable: true });
    events.emit('will-quit', event);
    if (!event.defaultPrevented) desk.exit.resolve(0);
  },
  exit: (code = 0) => desk.exit.resolve(code),
} satisfies Partial<Electron.App>);

/** The items of a menu and of its submenus. */
export function itemsOf(template: Template): Template {
  return template.flatMap((item) => [item, ...(Array.isArray(item.submenu) ? itemsOf(item.submenu) : [])]);
}

export class Menu implements Pick<Electron.Menu, 'popup'> {
  template: Template = [];

  static buildFromTemplate(template: Template): Menu {
    for (const { label, role, type, accelerator = '' } of itemsOf(template)) {
      if (!label && !role && type !== 'separator') throw new TypeError('A menu item needs a label, a role or a type');
      if (/[^ -~]/.test(accelerator)) throw new TypeError(`An accelerator must be ASCII: ${accelerator}`);
    }
    return Object.assign(new Menu(), { template });
  }

  static setApplicationMenu(menu: Menu): void {
    assertReady('Menu');
    desk.applicationMenu = menu.template;
  }

  popup({ callback }: Electron.PopupOptions = {}): void {
    const chosen = itemsOf(this.template).find(
      ({ label, enabled }) => label && label === desk.nextMenuLabel && enabled !== false,
    );
    desk.nextMenuLabel = undefined;
    // The less helpful of the two orders: closed first, clicked afterwards.
    callback?.();
    setImmediate(() => chosen?.click?.({} as Electron.MenuItem, undefined, {}));
  }
}

export const dialog = {
  showErrorBox: (title, content) => void desk.errorBoxes.push(`${title}: ${content}`),
  async showOpenDialog() {
    const filePaths = desk.nextPath ? [desk.nextPath] : [];
    desk.nextPath = undefined;
    return { canceled: filePaths.length === 0, filePaths };
  },
} satisfies Partial<Electron.Dialog>;

export const shell = {
  showItemInFolder: (path) => void desk.shown.push(path),
  async openPath(path) {
    desk.opened.push(path);
    return '';
  },
  async trashItem(path) {
    if (desk.isTrashBroken) throw new Error('Failed to move item to trash');
    rmSync(path);
    desk.trashed.push(path);
  },
} satisfies Partial<Electron.Shell>;

const defaultSession = {
  setPermissionRequestHandler(handler) {
    desk.permits = (permission) => {
      let isGranted = true;
      const answer = (granted: boolean) => {
        isGranted = granted;
      };
      handler?.({} as Electron.WebContents, permission as 'unknown', answer, {} as Electron.PermissionRequest);
      return isGranted;
    };
  },
  setPermissionCheckHandler() {},
  setSpellCheckerEnabled() {},
  setSpellCheckerLanguages() {},
} satisfies Partial<Electron.Session>;

export const session = {
  get defaultSession() {
    assertReady('session');
    return defaultSession;
  },
};

export const nativeTheme: Pick<Electron.NativeTheme, 'themeSource' | 'shouldUseDarkColors'> = {
  themeSource: 'system',
  shouldUseDarkColors: false,
};

export const nativeImage = {
  /** Holds the file's bytes as they are. Like Electron's, it is empty for all but JPEG and PNG. */
  createFromPath(path) {
    const bytes = statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : Buffer.alloc(0);
    const image: Partial<Electron.NativeImage> = {
      isEmpty: () => !/^(ffd8|8950)/.test(bytes.toString('hex', 0, 2)),
      resize: () => image as Electron.NativeImage,
      toPNG: () => bytes,
    };
    return image as Electron.NativeImage;
  },
} satisfies Partial<typeof Electron.nativeImage>;

export class ClipboardItem {
  readonly items: ConstructorParameters<typeof Electron.ClipboardItem>[0];

  constructor(items: ClipboardItem['items']) {
    this.items = items;
  }
}

export const clipboard = {
  async write(items) {
    desk.clipboard = (items as unknown as ClipboardItem[]).map((item) => item.items);
  },
} satisfies Partial<Electron.Clipboard>;
