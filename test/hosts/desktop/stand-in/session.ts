import { assertReady, desk, events } from './desk.ts';

let spellingLanguages = ['en-US'];
let exists = false;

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
  setSpellCheckerLanguages(languages) {
    spellingLanguages = languages;
  },
  resolveProxy: async (url) => desk.proxyFor(url),
} satisfies Partial<Electron.Session>;

export const session = {
  /** Made on first use. It then fetches a dictionary for each language, even where spell checking is turned off. */
  get defaultSession() {
    assertReady('session');
    if (!exists) {
      exists = true;
      events.emit('session-created', defaultSession);
      queueMicrotask(() => desk.fetchedDictionaries.push(...spellingLanguages));
    }
    return defaultSession;
  },
};
