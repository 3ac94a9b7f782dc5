import { app, BrowserWindow, dialog, ipcMain, type OpenDialogOptions } from 'electron';
import type { CallName } from '../../../shared/contract/index.ts';
import { toOutcome } from '../../../shared/errors.ts';
import { type Requests, requestChannels } from '../../../shared/ipc.ts';
import { hubAddress } from '../../../shared/modelHub.ts';
import { tileAddress } from '../../../shared/tileServer.ts';
import type { Engine } from '../../engine/engine.ts';
import { showContextMenu } from './menus.ts';
import { copyToClipboard, openWithDefaultApp, showInFolder, startDrag } from './photoActions.ts';
import { ORIGIN } from './protocol.ts';
import { systemProxyFor } from './proxy.ts';

/** The engine checks the name and the input itself. Only this process knows the system's proxy. */
async function callEngine(engine: Engine, name: CallName, input: unknown): Promise<unknown> {
  const { from, on } = (input ?? {}) as { from?: string; on?: boolean };
  const address =
    name === 'models.install' && !from ? hubAddress() : name === 'places.setStreets' && on && tileAddress();
  if (!address) return engine.call(name, input as never);
  return engine.call(name, { ...(input as object), proxy: await systemProxyFor(address) } as never);
}

function requestsOf(window: BrowserWindow, engine: Engine): Requests {
  async function choose(title: string, properties: OpenDialogOptions['properties']): Promise<string | null> {
    // macOS shows the message and no title. Without a default, the dialog starts in Downloads.
    const options = { title, message: title, properties, defaultPath: app.getPath('home') };
    return (await dialog.showOpenDialog(window, options)).filePaths.at(0) ?? null;
  }
  return {
    call: (name, input) => toOutcome(() => callEngine(engine, name, input)),
    showMenu: (entries, at) => showContextMenu(window, entries, at),
    chooseFolder: (title) => choose(title, ['openDirectory', 'createDirectory']),
    chooseFile: (title) => choose(title, ['openFile']),
    showInFolder: (id) => toOutcome(() => showInFolder(engine, id)),
    openWithDefaultApp: (id) => toOutcome(() => openWithDefaultApp(engine, id)),
    copyToClipboard: (id) => toOutcome(() => copyToClipboard(engine, id)),
    startDrag: (ids) => void startDrag(engine, ids, window.webContents).catch(console.error),
  };
}

export function answerRequests(engine: Engine): void {
  for (const channel of requestChannels) {
    ipcMain.handle(channel, ({ sender, senderFrame }, ...args) => {
      const window = BrowserWindow.fromWebContents(sender);
      if (!window || senderFrame?.origin !== ORIGIN || senderFrame.parent !== null) {
        throw new Error('Tessera answers only its own page.');
      }
      return Reflect.apply(requestsOf(window, engine)[channel], undefined, args);
    });
  }
}
