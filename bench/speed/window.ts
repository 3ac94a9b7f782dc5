import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'playwright-core';
import { launchChromium } from '../../test/support/chromium.ts';
import { type Server, startServer } from '../../test/support/server.ts';
import type { Bench } from '../common/bench.ts';
import { median, percentile, printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { manyFiles } from '../common/manyFiles.ts';
import { originalsIn, writeCopies } from '../common/originals.ts';
import { type UsedLibrary, usedLibrary } from '../common/usedLibrary.ts';
import { HAND_MS, timeScrolling, timeSearch } from '../window/grid.ts';
import { LOOK_AROUND_MS, launch } from '../window/launch.ts';
import { timeScreens } from '../window/screens.ts';
import { shuffleThumbnails } from '../window/thumbnails.ts';
import { PHOTOS_TO_VIEW, timeViewer } from '../window/viewer.ts';

export const about = 'launch, searching, scrolling, the viewer and every screen, in Chromium';
export const onlyByName = true;

const LAUNCHES = 3;
const SMALL_LIBRARY = 1000;
const FILES_TO_INDEX = 20_000;

async function withServer<Result>(libraryFolder: string, work: (server: Server) => Promise<Result>): Promise<Result> {
  const server = await startServer({ libraryFolder });
  return work(server).finally(server.close);
}

async function untilIdle({ call }: Server): Promise<void> {
  const isBusy = async () => {
    const { scanning, progress } = await call('status', {});
    return scanning || progress.length > 0;
  };
  do await sleep(1000);
  while (await isBusy());
}

async function timeGrid(browser: Browser, libraryFolder: string, searches: number) {
  const launches: number[] = [];
  while (launches.length < LAUNCHES - 1) {
    await using app = await launch(browser, libraryFolder);
    launches.push(app.ms);
  }
  await using app = await launch(browser, libraryFolder);
  await sleep(LOOK_AROUND_MS);
  const frames = await timeScrolling(app.page);
  const [cold, paused]: number[][] = [[], []];
  while (cold.length < searches) {
    cold.push(await timeSearch(app.page, 0));
    paused.push(await timeSearch(app.page, HAND_MS));
  }
  return {
    Indexing: (await app.server.call('status', {})).pending > 0 ? 'yes' : 'no',
    'Launch to photos, ms': median([...launches, app.ms]),
    'First search, ms': cold[0],
    'Key at once, ms': median(cold),
    'Key after a pause, ms': median(paused),
    'Frames within 17 ms': frames.filter((ms) => ms <= 17).length / frames.length,
    '99th percentile frame, ms': percentile(frames, 0.99),
  };
}

async function timeGridWhileIndexing(browser: Browser, libraryFolder: string, searches: number, path: string) {
  await withServer(libraryFolder, async ({ call }) => {
    await call('folders.add', { path });
    while ((await call('status', {})).pending < FILES_TO_INDEX / 2) await sleep(100);
  });
  const row = await timeGrid(browser, libraryFolder, searches);
  if (row.Indexing === 'no') throw new Error('Indexing ended before the timings did. Ask for fewer --queries.');
  return row;
}

async function timeViewing(browser: Browser, { libraryFolder, scratch }: UsedLibrary, originalsFolder: string) {
  const rows = [];
  for (const type of ['jpeg', 'heic'] as const) {
    const originals = await originalsIn(originalsFolder, type);
    if (originals.length === 0) {
      console.error(`To time the viewer, give --originals a folder with a ${type.toUpperCase()} of 8 megapixels.`);
      continue;
    }
    const path = join(scratch, type);
    writeCopies(originals, PHOTOS_TO_VIEW, path);
    const { id } = await withServer(libraryFolder, async ({ call, indexed }) => {
      const folder = await call('folders.add', { path });
      await indexed();
      return folder;
    });
    await using app = await launch(browser, libraryFolder, { filter: { folder: { id } }, deviceScaleFactor: 2 });
    await sleep(LOOK_AROUND_MS);
    rows.push({ Type: type.toUpperCase(), ...(await timeViewer(app.page)) });
  }
  return rows;
}

async function timeEveryScreen(browser: Browser, libraryFolder: string, skipped: string[]) {
  await using app = await launch(browser, libraryFolder);
  await sleep(LOOK_AROUND_MS);
  return await timeScreens(app.page, skipped);
}

export async function run(bench: Bench): Promise<void> {
  const { folder, sizes, originals = folder, queries = 5 } = bench;
  await using source = await indexedLibrary(folder);
  const newFiles = await manyFiles(bench, FILES_TO_INDEX);
  await using browser = await launchChromium();
  const screens: Record<string, Record<string, string | number>> = {};
  for (const size of new Set([SMALL_LIBRARY, ...sizes])) {
    await using library = await usedLibrary(source, size, bench);
    await library.engine.close();
    const { libraryFolder } = library;
    await withServer(libraryFolder, untilIdle);
    const photos = `${size.toLocaleString('en')} photos`;
    // Beyond the real photos, all are exact copies by their descriptors.
    const skipped = size > source.photos.length ? ['Duplicates'] : [];
    for (const [Screen, ms] of Object.entries(await timeEveryScreen(browser, libraryFolder, skipped)))
      screens[Screen] = { Screen, ...screens[Screen], [photos]: ms };
    if (!sizes.includes(size)) continue;

    shuffleThumbnails(libraryFolder);
    const idle = await timeGrid(browser, libraryFolder, queries);
    const viewing = await timeViewing(browser, library, originals);
    if (viewing.length > 0) printTable(`Until sharp in the viewer, at double density, among ${photos}`, viewing);
    const indexing = await timeGridWhileIndexing(browser, libraryFolder, queries, newFiles);
    printTable(`The grid of ${photos}, in Chromium without a GPU`, [idle, indexing]);
  }
  printTable('Until a screen is complete, in milliseconds', Object.values(screens));
}
