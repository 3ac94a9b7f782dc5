import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import pMap from 'p-map';
import type { Page } from 'playwright-core';
import sharp from 'sharp';
import { workerScript } from '../../src/main/engine/workerScript.ts';
import { typeOfName } from '../../src/main/media/fileNames.ts';
import { Pool } from '../../src/main/workers/pool.ts';
import { launchChromium } from '../../test/support/chromium.ts';
import { startServer } from '../../test/support/server.ts';
import { type Bench, cacheFolder } from '../common/bench.ts';
import { median, millisecondsOf, printTable } from '../common/figures.ts';
import { photoFilesIn } from '../common/photoFiles.ts';

export const about =
  'HEIC to JPEG, against libheif’s heif-convert, and until sharp in the viewer (give it phones’ HEICs)';
export const onlyByName = true;

const PHOTOS = 40;
const ROUNDS = 3;
const MIN_PIXELS = 8_000_000;
/** As long as a person looks at a photo, in which the viewer prepares its neighbours. */
const LOOK_MS = 1500;
const CORES = availableParallelism();

/** Each copy ends in a box with its own number, so that nothing made for one serves another. */
async function writeCopies(folder: string, count: number, target: string): Promise<string[]> {
  const originals: string[] = [];
  for (const path of photoFilesIn(folder).filter((each) => typeOfName(each) === 'heic')) {
    const { width, height } = await sharp(path, { unlimited: true }).metadata();
    if (width * height >= MIN_PIXELS) originals.push(path);
  }
  if (originals.length === 0) throw new Error(`${folder} holds no HEIC of 8 megapixels or more.`);
  mkdirSync(target, { recursive: true });
  return Array.from({ length: count }, (_, copy) => {
    const path = join(target, `${copy}.heic`);
    const box = Buffer.from(`\0\0\0\x10free${String(copy).padStart(8)}`, 'latin1');
    writeFileSync(path, Buffer.concat([readFileSync(originals[copy % originals.length]), box]), { flush: true });
    return path;
  });
}

/** The workers have each converted a photo before the timing, since in the app they outlive many. */
async function timeConversions(paths: string[], scratch: string) {
  const perSecond = async (convert: (path: string, outputPath: string) => Promise<unknown>) => {
    const each = (path: string, index: number) => convert(path, join(scratch, `${index}.jpg`));
    return (1000 * paths.length) / (await millisecondsOf(() => pMap(paths, each, { concurrency: CORES })));
  };
  const baseline = await perSecond((...files) => promisify(execFile)('heif-convert', ['-q', '93', ...files]));
  const pool = new Pool({
    nodePath: process.execPath,
    script: workerScript,
    processes: CORES,
    jobsEach: 1,
    idleMs: 9000,
  });
  const render = (path: string, outputPath: string) => pool.run('renderPhoto', { path, outputPath });
  await Promise.all(paths.slice(0, CORES).map((path) => render(path, join(scratch, 'first.jpg'))));
  const rate = await perSecond(render).finally(() => pool.close());
  return { 'heif-convert, photos/s': baseline, 'Tessera, photos/s': rate, Ratio: rate / baseline };
}

/** From the key until the first frame that shows more than the thumbnail of a photo other than the one on show. */
async function keyToSharp(page: Page, key: string): Promise<number> {
  const timing = await page.evaluateHandle(() => {
    const sharpUrl = () => document.querySelector('[data-shown] img + img:not([data-loading])')?.getAttribute('src');
    const before = sharpUrl();
    const pressed = new Promise<Event>((resolve) =>
      addEventListener('keydown', resolve, { once: true, capture: true }),
    );
    const ms = pressed.then(async ({ timeStamp }) => {
      do await new Promise(requestAnimationFrame);
      while ((sharpUrl() ?? before) === before && performance.now() < timeStamp + 60_000);
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - timeStamp;
    });
    return { ms };
  });
  await page.keyboard.press(key);
  return timing.evaluate(({ ms }) => ms);
}

async function timeViewer(folder: string, count: number) {
  const [server, browser] = await Promise.all([startServer({ folders: [folder] }), launchChromium()]);
  try {
    await server.indexed();
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 2 });
    await page.goto(server.url);
    const times = { open: [] as number[], next: [] as number[] };
    // Every fourth is clear of the neighbours that were prepared for the last.
    for (let index = 1; index + 3 <= count; index += 4) {
      await page.getByRole('option').nth(index).click();
      await sleep(index === 1 ? 5 * LOOK_MS : LOOK_MS);
      times.open.push(await keyToSharp(page, 'Enter'));
      await sleep(LOOK_MS);
      times.next.push(await keyToSharp(page, 'ArrowRight'));
      await page.keyboard.press('Escape');
    }
    return { 'Opened from the grid, ms': median(times.open), 'The next photo, ms': median(times.next) };
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

export async function run({ folder, queries: count = PHOTOS }: Bench): Promise<void> {
  const scratch = cacheFolder('heic', process.pid);
  try {
    const paths = await writeCopies(folder, count, join(scratch, 'photos'));
    const rounds = [];
    for (let round = 1; round <= ROUNDS; round++)
      rounds.push({ Round: round, ...(await timeConversions(paths, scratch)) });
    printTable(`${count} HEICs to full-size JPEGs on ${CORES} cores`, [
      ...rounds,
      { Round: 'Median', Ratio: median(rounds.map(({ Ratio }) => Ratio)) },
    ]);
    printTable('Until sharp in the viewer, at 1440 × 900 and double density', [
      await timeViewer(join(scratch, 'photos'), count),
    ]);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
