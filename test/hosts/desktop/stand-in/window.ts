// A window is a tab of real Chromium.
import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import type { CDPSession, Page } from 'playwright-core';
import { assertReady, desk } from './desk.ts';
import { offerKeyToMenu } from './menu.ts';
import { type MenuRequest, reportUnhandledInput, runPreload } from './renderer.ts';
import { session } from './session.ts';

/** Chromium knows no custom schemes. Requests to this name are answered before they reach a network. */
const disguise = (url: string) => url.replace(/^(\w+):\/\/([^/]+)/, 'https://$2.$1.test');
const reveal = (url: string) => url.replace(/^https:\/\/([^/]+)\.(\w+)\.test/, '$2://$1');

const standardSchemes = new Set<string>();
const protocolHandlers = new Map<string, Parameters<Electron.Protocol['handle']>[1]>();
const ipcHandlers = new Map<string, Parameters<Electron.IpcMain['handle']>[1]>();
export const windows: BrowserWindow[] = [];

export const protocol = {
  registerSchemesAsPrivileged(schemes) {
    if (desk.isReady || standardSchemes.size > 0)
      throw new Error('Schemes are registered once, before the app is ready');
    for (const { scheme, privileges } of schemes) if (privileges?.standard) standardSchemes.add(scheme);
  },
  handle(scheme, handler) {
    // Each handler belongs to a session.
    void session.defaultSession;
    if (!standardSchemes.has(scheme)) throw new Error('Only a standard scheme has an origin and relative URLs');
    protocolHandlers.set(scheme, handler);
  },
} satisfies Partial<Electron.Protocol>;

export const ipcMain = {
  handle(channel, listener) {
    if (ipcHandlers.has(channel)) throw new Error(`Attempted to register a second handler for '${channel}'`);
    ipcHandlers.set(channel, listener);
  },
} satisfies Partial<Electron.IpcMain>;

type Frame = Pick<Electron.WebFrameMain, 'origin' | 'parent'> | null;

export async function invokeFrom(sender: unknown, senderFrame: Frame, channel: string, args: unknown[]) {
  const event = { sender, senderFrame } as Electron.IpcMainInvokeEvent;
  return structuredClone(await ipcHandlers.get(channel)?.(event, ...structuredClone(args)));
}

class WebContents
  extends EventEmitter
  implements
    Pick<Electron.WebContents, 'send' | 'startDrag' | 'setWindowOpenHandler' | 'executeJavaScript' | 'getZoomFactor'>
{
  page: Page | undefined;
  devTools: CDPSession | undefined;

  getZoomFactor = () => 1;

  /** Not through Playwright's `evaluate`, which always counts as a gesture of the user. */
  async executeJavaScript(expression: string, userGesture = false): Promise<unknown> {
    const answer = await this.devTools?.send('Runtime.evaluate', { expression, userGesture, returnByValue: true });
    return answer?.result.value;
  }

  send(channel: string, ...args: unknown[]): void {
    const message = JSON.stringify(structuredClone([channel, args]));
    // As in Electron, a message to a page that is loading or gone is dropped.
    this.executeJavaScript(`receiveFromMain(...${message})`).catch(() => {});
  }

  /** Runs one of Chromium's editing commands, as a menu item with that role does. */
  async edit(command: string): Promise<void> {
    await this.devTools?.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', commands: [command] });
  }

  /** The user drags files or folders in from the file manager. */
  async drop(files: string[], at: Electron.Point): Promise<void> {
    await this.executeJavaScript(`droppedPaths = ${JSON.stringify(files)}`);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await this.devTools?.send('Input.dispatchDragEvent', { type, ...at, data });
    }
  }

  startDrag({ file, files = [file], icon }: Electron.Item): void {
    if (typeof icon === 'string' || !icon.isEmpty()) desk.dragged.push(...files);
  }

  setWindowOpenHandler(handler: Parameters<Electron.WebContents['setWindowOpenHandler']>[0]): void {
    desk.opensWindows = () => handler({ url: 'about:blank' } as Electron.HandlerDetails).action === 'allow';
  }
}

type WindowParts = Pick<Electron.BrowserWindow, 'loadURL' | 'isDestroyed' | 'isMinimized' | 'focus'>;

export class BrowserWindow implements WindowParts {
  readonly webContents = new WebContents();
  readonly #preload: string;

  static fromWebContents = (contents: unknown) => windows.find(({ webContents }) => webContents === contents) ?? null;

  constructor(options: Electron.BrowserWindowConstructorOptions) {
    assertReady('BrowserWindow');
    desk.windowOptions = options;
    this.#preload = readFileSync(options.webPreferences?.preload ?? '', 'utf8');
    windows.push(this);
  }

  isDestroyed = () => this.webContents.page?.isClosed() ?? false;
  isMinimized = () => false;
  focus = () => {};

  async loadURL(url: string): Promise<void> {
    if (!desk.browser) throw new Error('The stand-in has no browser');
    const page = await desk.browser.newPage();
    this.webContents.page = page;
    this.webContents.devTools = await desk.browser.newCDPSession(page);
    await page.exposeFunction('reportKey', offerKeyToMenu);
    await page.exposeFunction('reportMenuRequest', (request: MenuRequest) => {
      this.webContents.emit('context-menu', {}, request);
    });
    await page.addInitScript(reportUnhandledInput, process.platform === 'darwin');
    await page.exposeBinding('invokeMain', ({ frame }, channel: string, args: unknown[]) => {
      const parent = frame.parentFrame() && ({} as Electron.WebFrameMain);
      return invokeFrom(this.webContents, { origin: reveal(new URL(frame.url()).origin), parent }, channel, args);
    });
    await page.addInitScript(`(${runPreload})(function (require) {\n${this.#preload}\n})`);
    await page.route('**', async (route) => {
      const request = new Request(reveal(route.request().url()));
      const response = await protocolHandlers.get(request.url.split(':')[0])?.(request);
      if (!response) return route.abort();
      const body = Buffer.from(await response.arrayBuffer());
      return route.fulfill({ status: response.status, headers: Object.fromEntries(response.headers), body });
    });
    await page.goto(disguise(url));
    desk.page.resolve(page);
  }
}
