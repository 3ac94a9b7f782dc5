import { app, type BrowserWindow, dialog, nativeTheme, shell } from 'electron';
import type { CommandId } from '../../../shared/commands.ts';
import { toErrorData } from '../../../shared/errors.ts';
import type { Pushes } from '../../../shared/ipc.ts';
import type { Launch } from '../common/launch.ts';
import { superviseEngine } from '../common/supervisor.ts';
import { passOnGesture } from './gesture.ts';
import { answerRequests } from './ipc.ts';
import { setApplicationMenu } from './menus.ts';
import { registerScheme, serveSite } from './protocol.ts';
import { createWindow } from './window.ts';

export function quitWithError(error: unknown): void {
  dialog.showErrorBox('Tessera cannot open its library', toErrorData(error).message);
  app.exit(1);
}

export function runApp({ libraryFolder, nodePath, folders }: Required<Launch>): void {
  registerScheme();
  // A new session fetches a dictionary from Google for each of its languages, even with the spell checker off.
  app.on('session-created', (session) => {
    session.setSpellCheckerLanguages([]);
    session.setSpellCheckerEnabled(false);
  });
  // The library opens on its thread while Chromium starts.
  const engine = superviseEngine({ libraryFolder, nodePath, trash: (path) => shell.trashItem(path) });
  let window: BrowserWindow | undefined;

  function push<Channel extends keyof Pushes>(channel: Channel, value: Pushes[Channel]): void {
    if (window && !window.isDestroyed()) window.webContents.send(channel, value);
  }

  async function runCommand(command: CommandId): Promise<void> {
    if (window && !window.isDestroyed()) await passOnGesture(window.webContents);
    push('onCommand', command);
  }

  async function followTheme(): Promise<void> {
    nativeTheme.themeSource = (await engine.call('settings.get', {})).theme;
  }

  const started = Promise.all([app.whenReady(), engine.opened]).then(async () => {
    serveSite(engine);
    answerRequests(engine);
    setApplicationMenu((command) => void runCommand(command).catch(console.error));
    engine.onEvent((event) => {
      push('onEvent', event);
      if (event.type === 'changed' && event.topics.includes('settings')) followTheme().catch(console.error);
    });
    await followTheme();
  });

  async function open(paths: string[]): Promise<void> {
    await started;
    if (!window || window.isDestroyed()) window = createWindow();
    else {
      if (window.isMinimized()) window.restore();
      window.focus();
    }
    for (const path of paths) {
      await engine
        .call('folders.add', { path })
        .catch((error) => dialog.showErrorBox('Tessera cannot add this folder', toErrorData(error).message));
    }
  }
  const show = (paths: string[]) => void open(paths).catch(quitWithError);

  // The arguments that come with this event are reordered and added to, so the folders travel as data.
  app.on('second-instance', (_event, _argv, _directory, data) => show((data as Launch | null)?.folders ?? []));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    show([path]);
  });
  app.on('activate', () => show([]));
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin') app.quit();
  });
  app.on('will-quit', (event) => {
    event.preventDefault();
    engine.close().finally(() => app.exit(0));
  });
  show(folders);
}
