// A window is a tab of real Chromium.
import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { desk } from './desk.ts';
import { type PageGlobals, runPreload } from './renderer.ts';

/** Chromium knows no custom schemes. Requests to this name are answered before they reach a network. */
const disguise = (url: string) => url.replace(/^(\w+):\/\/([^/]+)/, 'https://$2.$1.test');
const reveal = (url: string) => url.replace(/^https:\/\/([^/]+)\.(\w+)\.test/, '$2://$1');

const standardSchemes = new Set<string>();
const protocolHandlers = new Map<string, Parameters<Electron.Protocol['handle']>[1]>();
const ipcHandlers = new Map<string, Parameters<Electron.IpcMain['handle']>[1]>();
export const windows: BrowserWindow[] = [];

export function assertReady(what: string): void {
  if (!desk.isReady) throw new Error(`${what} cannot be used before the app is ready`);
}

export const protocol = {
  registerSchemesAsPrivileged(schemes) {
    if (desk.isReady || standardSchemes.size > 0)
      throw new Error('Schemes are registered once, before the app is ready');
    for (const { scheme, privileges } of schemes) if (privileges?.standard) standardSchemes.add(scheme);
  },
  handle(scheme, handler) {
    assertReady('protocol.handle');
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
  implements Pick<Electron.WebContents, 'send' | 'startDrag' | 'setWindowOpenHandler'>
{
  page: Page | undefined;

  send(channel: string, ...args: unknown[]): void {
    const deliver = (message: [string, unknown[]]) => (window as unknown as PageGlobals).receiveFromMain(...message);
    // As in Electron, a message to a page that is loading or gone is dropped.
    this.page?.evaluate(deliver, structuredClone<[string, unknown[]]>([channel, args])).catch(() => {});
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
