import { unlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { describers } from '../../src/main/engine/modules.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { launchChromium } from '../../test/support/chromium.ts';
import { startServer } from '../../test/support/server.ts';
import type { Bench } from '../common/bench.ts';
import { median, millisecondsOf, printTable } from '../common/figures.ts';
import { frameClock, frameTimes, whenPainted } from '../common/inWindow.ts';
import { largeLibrary, type Perturb } from '../common/largeLibrary.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { scatterPositions } from '../common/positions.ts';

export const about = 'Naming every position of a large library, and opening and dragging its map in Chromium';
export const onlyByName = true;

const LAUNCHES = 3;
const LOOK_AROUND_MS = 3000;
const ZOOM_STEPS = 4;

/** In a process of its own, so that reading the towns and borders counts too. */
async function timeNaming(libraryFolder: string) {
  const server = await startServer({ libraryFolder });
  try {
    await server.call('status', {});
    const naming = await millisecondsOf(() => server.call('photos.layout', { filter: { place: { city: 'Rome' } } }));
    let places = 0;
    const listing = await millisecondsOf(async () => {
      places = (await server.call('places.list', {})).length;
    });
    // The window should not find the text index stale.
    await server.call('photos.layout', { filter: { text: 'rome' } });
    return { Places: places, 'Naming all, s': naming / 1000, 'The list, ms': listing };
  } finally {
    await server.close();
  }
}

/** Starts to wait. The times run from the next click until outlines and clusters are on screen, and until their pictures are. */
async function watchMap(page: Page) {
  function start(whenOnScreen: () => Promise<number>) {
    async function watch() {
      const clickedAt = await new Promise<number>((resolve) =>
        addEventListener('click', ({ timeStamp }) => resolve(timeStamp), { once: true, capture: true }),
      );
      const covers = () => [...document.querySelectorAll<HTMLImageElement>('.leaflet-marker-pane img')];
      let map: Promise<number> | undefined;
      while (performance.now() < clickedAt + 60_000) {
        await new Promise(requestAnimationFrame);
        if (!document.querySelector('.leaflet-tile-loaded') || covers().length === 0) continue;
        map ??= whenOnScreen();
        if (!covers().every(({ complete }) => complete)) continue;
        const pictures = await whenOnScreen();
        return { map: (await map) - clickedAt, pictures: pictures - clickedAt };
      }
      throw new Error('The map never appeared.');
    }
    return { times: watch() };
  }
  return page.evaluateHandle(start, await frameClock(page));
}

async function drag(page: Page): Promise<void> {
  for (const across of [-600, 600, -600]) {
    await page.mouse.move(830 - across / 2, 300);
    await page.mouse.down();
    await page.mouse.move(830 + across / 2, 400, { steps: 60 });
    await page.mouse.up();
  }
}

async function timeMap(browser: Browser, libraryFolder: string) {
  const server = await startServer({ libraryFolder });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  try {
    // The library is kept, and would open on the map where an earlier launch ended.
    await server.call('settings.set', { view: '' });
    await page.goto(server.url);
    await whenPainted(page, 'Photos');
    await sleep(LOOK_AROUND_MS);
    const watching = await watchMap(page);
    await page.getByRole('button', { name: 'Places', exact: true }).click();
    const first = await watching.evaluate(({ times }) => times);

    const frames: number[] = [];
    for (let step = 0; step < ZOOM_STEPS; step++) {
      frames.push(...(await frameTimes(page, () => drag(page))));
      await page.getByRole('button', { name: 'Zoom the map in' }).click();
      await sleep(1000);
    }
    return { ...first, smooth: frames.filter((ms) => ms <= 17).length / frames.length };
  } finally {
    await page.close();
    await server.close();
  }
}

export async function run({ folder, seed, sizes }: Bench): Promise<void> {
  await using source = await indexedLibrary(folder);
  const repeat: Perturb = (bytes) => bytes;
  const kinds = Object.fromEntries(
    describers.flatMap(({ when, kinds }) => (when === 'first' ? kinds : [])).map((kind) => [kind, repeat]),
  );
  await using browser = await launchChromium();
  const rows = [];
  for (const size of sizes) {
    // Another seed than the window's benchmark has, whose library must stay as it is.
    const { engine, libraryFolder } = largeLibrary(source, { size, seed: -seed, kinds, thumbnails: true });
    await engine.close();
    // With the shared models in reach, the server would embed every photo while it is timed.
    unlinkSync(libraryPathsIn(libraryFolder).models);
    scatterPositions(libraryFolder, seed);
    const naming = await timeNaming(libraryFolder);
    const launches = [];
    while (launches.length < LAUNCHES) launches.push(await timeMap(browser, libraryFolder));
    rows.push({
      Photos: size,
      ...naming,
      'Click to map, ms': median(launches.map(({ map }) => map)),
      'With thumbnails, ms': median(launches.map(({ pictures }) => pictures)),
      'Frames within 17 ms': median(launches.map(({ smooth }) => smooth)),
    });
  }
  printTable('Places, in Chromium without a GPU', rows);
}
