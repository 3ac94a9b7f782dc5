import { existsSync, rmSync, unlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { describers } from '../../src/main/engine/modules.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { launchChromium } from '../../test/support/chromium.ts';
import { type Server, startServer } from '../../test/support/server.ts';
import { type Bench, cacheFolder } from '../common/bench.ts';
import { median, percentile, printTable } from '../common/figures.ts';
import { frameTimes, inputToPaint, whenPainted } from '../common/inWindow.ts';
import { largeLibrary } from '../common/largeLibrary.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { manyFiles } from '../common/manyFiles.ts';
import { libraryFolderOf } from './library.ts';

export const about = 'launch, click to painted results, and scrolling, in Chromium; on real files too after `library`';
export const onlyByName = true;

const LAUNCHES = 3;
const SCROLL = { pixels: 8000, perSecond: 2000 };
/** About as long as a practised hand takes from the right-click to the menu's first item. */
const MENU_MS = 400;
/** The pause before the first search, in which the window has the search index loaded. */
const LOOK_AROUND_MS = 2000;
const FILES_TO_INDEX = 6000;

/** Times the start of `tessera serve` up to a full screen of photos. The browser runs already, with an empty cache. */
async function launch(browser: Browser, libraryFolder: string) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const start = performance.now();
  const server = await startServer({ libraryFolder });
  try {
    await page.goto(server.url, { waitUntil: 'commit' });
    await whenPainted(page, 'Photos');
  } catch (error) {
    await server.close();
    throw error;
  }
  const ms = performance.now() - start;
  async function close() {
    await page.close();
    await server.call('settings.set', { view: '' });
    await server.close();
  }
  return { page, server, ms, [Symbol.asyncDispose]: close };
}

/** A key, pressed at once on selecting, starts the search cold. While the menu is open the window already searches, so a click is timed apart. */
async function timeSearches(page: Page, count: number) {
  const times = { key: [] as number[], click: [] as number[] };
  for (let search = 0; search < 2 * count; search++) {
    await page.getByRole('slider', { name: 'Timeline' }).press('PageDown');
    await whenPainted(page, 'Photos');
    const photo = page.getByRole('option').nth(20 + search);
    if (search % 2 === 0) {
      await photo.click();
      times.key.push(await inputToPaint(page, 'keydown', 'Results', () => page.keyboard.press('s')));
    } else {
      await photo.click({ button: 'right' });
      await page.getByRole('menuitem', { name: 'Find similar', exact: true }).hover();
      await sleep(MENU_MS);
      await page.mouse.down();
      times.click.push(await inputToPaint(page, 'pointerup', 'Results', () => page.mouse.up()));
    }
    await page.getByRole('button', { name: 'Close the trays' }).click();
    await page.getByRole('button', { name: 'Back', exact: true }).click();
  }
  return times;
}

async function timeScrolling(page: Page): Promise<number[]> {
  await page.getByRole('slider', { name: 'Timeline' }).press('Home');
  await whenPainted(page, 'Photos');
  const session = await page.context().newCDPSession(page);
  const gesture = { x: 700, y: 500, yDistance: -SCROLL.pixels, speed: SCROLL.perSecond };
  return frameTimes(page, () => session.send('Input.synthesizeScrollGesture', gesture));
}

async function timeWindow(
  browser: Browser,
  libraryFolder: string,
  searches: number,
  check: (server: Server) => unknown,
) {
  const launches: number[] = [];
  while (launches.length < LAUNCHES - 1) {
    await using app = await launch(browser, libraryFolder);
    launches.push(app.ms);
  }
  await using app = await launch(browser, libraryFolder);
  const frames = await timeScrolling(app.page);
  await sleep(LOOK_AROUND_MS);
  const { key, click } = await timeSearches(app.page, searches);
  await check(app.server);
  return {
    'Launch to photos, ms': median([...launches, app.ms]),
    'First search, ms': key[0],
    'Key to results, ms': median(key),
    'Click to results, ms': median(click),
    'Frames within 17 ms': frames.filter((ms) => ms <= 17).length / frames.length,
    '95th percentile frame, ms': percentile(frames, 0.95),
  };
}

async function withServer(libraryFolder: string, work: (server: Server) => Promise<unknown>): Promise<void> {
  const server = await startServer({ libraryFolder });
  await work(server).finally(server.close);
}

/** The files are new on each run, as the library would otherwise know them by their hashes and read none. */
async function timeWhileIndexing(bench: Bench, browser: Browser, libraryFolder: string, searches: number) {
  const path = await manyFiles({ ...bench, seed: Date.now() }, FILES_TO_INDEX);
  let id = 0;
  await withServer(libraryFolder, async ({ call }) => {
    ({ id } = await call('folders.add', { path }));
    while ((await call('status', {})).pending < FILES_TO_INDEX / 2) await sleep(100);
  });
  try {
    return await timeWindow(browser, libraryFolder, searches, async ({ call }) => {
      if ((await call('status', {})).pending === 0) console.error('Indexing ended before the timings did.');
    });
  } finally {
    await withServer(libraryFolder, ({ call }) => call('folders.remove', { id }));
    rmSync(path, { recursive: true });
  }
}

/** A step of one in a few bytes makes each descriptor its own, whatever its format. */
const nudge = (bytes: Uint8Array, random: () => number) =>
  bytes.map((byte, at) => (at % 4 === 1 && random() < 0.5 ? byte ^ 1 : byte));

export async function run(bench: Bench): Promise<void> {
  const { folder, seed, sizes, queries = 5 } = bench;
  await using source = await indexedLibrary(folder);
  const firstKinds = describers.flatMap(({ when, kinds }) => (when === 'first' ? kinds : []));
  const kinds = Object.fromEntries(firstKinds.map((kind) => [kind, nudge]));
  await using browser = await launchChromium();

  const rows = [];
  for (const size of sizes) {
    const generated = largeLibrary(source, { size, seed, kinds, thumbnails: true });
    await generated.engine.close();
    // With the shared models in reach, the server would embed every photo while it is timed as idle.
    unlinkSync(libraryPathsIn(generated.libraryFolder).models);
    const libraries = {
      generated: generated.libraryFolder,
      'real files': libraryFolderOf(cacheFolder('files', folder, seed, size)),
    };
    for (const [library, path] of Object.entries(libraries).filter(([, path]) => existsSync(path))) {
      const about = { Photos: size, Library: library };
      rows.push({ ...about, Indexing: 'no', ...(await timeWindow(browser, path, queries, () => {})) });
      rows.push({ ...about, Indexing: 'yes', ...(await timeWhileIndexing(bench, browser, path, queries)) });
    }
  }
  printTable('The window, in Chromium without a GPU', rows);
}
