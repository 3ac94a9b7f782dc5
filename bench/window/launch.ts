import type { Browser } from 'playwright-core';
import { startServer } from '../../test/support/server.ts';
import { whenPainted } from '../common/inWindow.ts';

/** The pause after a launch, in which the window has the search index loaded. */
export const LOOK_AROUND_MS = 2500;

interface Options {
  /** By default, it shows all photos. */
  filter?: object;
  deviceScaleFactor?: number;
}

/** Times the start of `tessera serve` up to a full screen of photos. The browser runs already, with an empty cache. */
export async function launch(browser: Browser, libraryFolder: string, { filter, deviceScaleFactor }: Options = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, deviceScaleFactor });
  const start = performance.now();
  const server = await startServer({ libraryFolder });
  async function close() {
    await page.close();
    await server.call('settings.set', { view: '' }).finally(server.close);
  }
  try {
    if (filter)
      await server.call('settings.set', {
        view: JSON.stringify({ preferences: {}, view: { kind: 'listing', filter } }),
      });
    await page.goto(server.url, { waitUntil: 'commit' });
    await whenPainted(page, 'Photos');
  } catch (error) {
    await close();
    throw error;
  }
  return { page, server, ms: performance.now() - start, [Symbol.asyncDispose]: close };
}
