import type { Browser, BrowserContextOptions } from 'playwright-core';
import { afterAll, afterEach } from 'vitest';
import { collectErrors, launchChromium } from './chromium.ts';
import { type ServerOptions, startServer } from './server.ts';

export interface AppOptions extends ServerOptions {
  /** Such as `viewport` and `colorScheme`. */
  browser?: BrowserContextOptions;
}

/**
 * Call once at the top of a test file. The function that it gives starts the built app on a new library, indexes
 * `folders` and opens the window, from `beforeAll` or from a test. The file shares one Chromium, and everything is
 * closed when the file ends. An error in any page fails the test during which it happened.
 */
export function setUpBrowser() {
  let chromium: Promise<Browser> | undefined;
  const errors: string[] = [];
  const running = new Set<() => Promise<void>>();

  afterEach(() => {
    if (errors.length > 0) throw new Error(`The page reported errors:\n${errors.splice(0).join('\n')}`);
  });
  afterAll(async () => {
    await Promise.all([...running].map((close) => close()));
    await (await chromium)?.close();
  });

  return async function openApp({ browser, ...options }: AppOptions = {}) {
    chromium ??= launchChromium();
    const server = await startServer(options);
    running.add(server.close);
    if (options.folders?.length) await server.indexed();

    const context = await (await chromium).newContext({
      viewport: { width: 1280, height: 800 },
      reducedMotion: 'reduce',
      locale: 'en-GB',
      ...browser,
    });
    context.setDefaultTimeout(20_000);
    const page = await context.newPage();
    collectErrors(page, errors);
    await page.goto(server.url);

    async function close() {
      running.delete(server.close);
      await context.close();
      await server.close();
    }
    return { ...server, page, close };
  };
}

export type App = Awaited<ReturnType<ReturnType<typeof setUpBrowser>>>;
