type Listener = Parameters<Electron.IpcRenderer['on']>[1];

export interface PageGlobals {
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
  // Electron's answer for a file that is not on disk. Chromium gives a page no way to learn a path.
  const webUtils = { getPathForFile: () => '' } satisfies Electron.WebUtils;

  preload((name) => {
    if (name !== 'electron') throw new Error(`module not found: ${name}`);
    return { contextBridge, ipcRenderer, webUtils };
  });
}
