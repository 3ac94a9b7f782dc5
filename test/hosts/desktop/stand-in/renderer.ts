type Listener = Parameters<Electron.IpcRenderer['on']>[1];

export type KeyPress = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'shiftKey'>;
export type MenuRequest = Pick<Electron.ContextMenuParams, 'x' | 'y' | 'isEditable' | 'selectionText'>;

interface PageGlobals {
  /** The paths of the last drop. Chromium gives a page no way to learn them. */
  droppedPaths?: string[];
  reportKey(press: KeyPress): void;
  reportMenuRequest(request: MenuRequest): void;
  invokeMain(channel: string, args: unknown[]): Promise<unknown>;
  receiveFromMain(channel: string, args: unknown[]): void;
}

/** Runs in the page, from its source text. As in a sandbox, the preload gets `electron` and nothing else. */
export function runPreload(preload: (require: (name: string) => unknown) => void): void {
  const page = window as unknown as PageGlobals & Record<string, unknown>;
  const listeners = new Set<{ channel: string; listener: Listener }>();
  page.receiveFromMain = (channel, args) => {
    for (const entry of listeners)
      if (entry.channel === channel) entry.listener({} as Electron.IpcRendererEvent, ...args);
  };

  const ipcRenderer = {
    invoke: (channel, ...args) => page.invokeMain(channel, structuredClone(args)),
    on(channel, listener) {
      listeners.add({ channel, listener });
      return this as Electron.IpcRenderer;
    },
    off(channel, listener) {
      for (const entry of listeners)
        if (entry.channel === channel && entry.listener === listener) listeners.delete(entry);
      return this as Electron.IpcRenderer;
    },
  } satisfies Partial<Electron.IpcRenderer>;
  const contextBridge = {
    exposeInMainWorld(name, api) {
      page[name] = Object.freeze(api);
    },
  } satisfies Partial<Electron.ContextBridge>;
  const webUtils = {
    getPathForFile(file) {
      if (!(file instanceof File)) throw new TypeError('getPathForFile expected to receive a File object');
      // A file that is not on disk has an empty path.
      return page.droppedPaths?.find((path) => path.endsWith(`/${file.name}`)) ?? '';
    },
  } satisfies Electron.WebUtils;

  preload((name) => {
    if (name !== 'electron') throw new Error(`module not found: ${name}`);
    return { contextBridge, ipcRenderer, webUtils };
  });
}

/** Runs in the page. As Chromium does, it hands the keys and right-clicks that the page leaves alone to Electron. */
export function reportUnhandledInput(isMac: boolean): void {
  const page = window as unknown as PageGlobals;
  Object.defineProperty(navigator, 'platform', { value: isMac ? 'MacIntel' : 'Linux x86_64' });
  const unlessHandled = (event: Event, report: () => void) => setTimeout(() => event.defaultPrevented || report());
  const onKey = (event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, shiftKey } = event;
    unlessHandled(event, () => page.reportKey({ key, ctrlKey, metaKey, shiftKey }));
  };
  const onMenu = (event: MouseEvent) => {
    const isEditable = (event.target as Element).matches(':read-write');
    const request = { x: Math.floor(event.x), y: Math.floor(event.y), isEditable, selectionText: `${getSelection()}` };
    unlessHandled(event, () => page.reportMenuRequest(request));
  };
  window.addEventListener('keydown', onKey, { capture: true });
  window.addEventListener('contextmenu', onMenu, { capture: true });
}
