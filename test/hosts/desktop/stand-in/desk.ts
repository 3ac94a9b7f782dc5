import { EventEmitter } from 'node:events';
import type { BrowserContext, Page } from 'playwright-core';

/** The operating system around the stand-in: what the app has asked of it, and how its user answers. */
export const desk = {
  /** Where windows open. A test sets it before it starts the app. */
  browser: undefined as BrowserContext | undefined,
  page: Promise.withResolvers<Page>(),
  ready: Promise.withResolvers<void>(),
  isReady: false,
  exit: Promise.withResolvers<number>(),
  paths: new Map<string, string>(),
  /** A folder whose file system has no symbolic links. */
  driveWithoutLinks: undefined as string | undefined,
  lock: undefined as { userData: string | undefined; data: unknown } | undefined,
  windowOptions: undefined as Electron.BrowserWindowConstructorOptions | undefined,
  applicationMenu: [] as Electron.MenuItemConstructorOptions[],
  /** The user's next answers to a file dialog and to a context menu. */
  nextPath: undefined as string | undefined,
  nextMenuLabel: undefined as string | undefined,
  isTrashBroken: false,
  openFailure: '',
  /** The system's proxy settings, which answer as a proxy script does. */
  proxyFor: (_url: string): string => 'DIRECT',
  popups: [] as { at: Electron.Point | 'the pointer'; labels: unknown[]; ticked: unknown[] }[],
  fetchedDictionaries: [] as string[],
  errorBoxes: [] as string[],
  shown: [] as string[],
  opened: [] as string[],
  trashed: [] as string[],
  dragged: [] as string[],
  permits: (_permission: string): boolean => true,
  opensWindows: (): boolean => true,
};

/** The events of Electron's `app`. */
export const events = new EventEmitter();

export function assertReady(what: string): void {
  if (!desk.isReady) throw new Error(`${what} cannot be used before the app is ready`);
}
