import { BrowserWindow, nativeTheme } from 'electron';
import { packageFile } from '../common/installedFiles.ts';
import { showTextMenu } from './menus.ts';
import { ORIGIN } from './protocol.ts';

/** A page that crashes again this soon is left for the user to reload, rather than reloaded for ever. */
const CRASH_LOOP_MS = 10_000;

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    // Under this name Electron keeps the position, size and full-screen state, and fits them to today's screens.
    name: 'library',
    windowStatePersistence: true,
    title: 'Tessera',
    icon: packageFile('resources/icon.png'),
    width: 1360,
    height: 860,
    minWidth: 720,
    minHeight: 480,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#171717' : '#ffffff',
    webPreferences: {
      preload: packageFile('out/preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });

  const { webContents } = window;
  const page = `${ORIGIN}/`;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-navigate', (event) => {
    // A page that reloads itself counts as navigating.
    if (event.url !== page) event.preventDefault();
  });
  webContents.on('context-menu', (_event, params) => {
    if (params.isEditable || params.selectionText) showTextMenu(window, params);
  });

  let crashedAt = 0;
  webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit' && Date.now() - crashedAt > CRASH_LOOP_MS) {
      // Navigating from inside this event can take the main process down too.
      setImmediate(() => window.isDestroyed() || webContents.reload());
    }
    crashedAt = Date.now();
  });

  window.loadURL(page).catch(console.error);
  return window;
}
