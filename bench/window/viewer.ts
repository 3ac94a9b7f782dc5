import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { median } from '../common/figures.ts';
import { inputToPaint } from '../common/inWindow.ts';
import { HAND_MS, pressOnNextPhoto } from './grid.ts';

/** As long as a person looks at a photo, in which the viewer prepares its neighbours. */
const LOOK_MS = 1000;
/** Each round starts clear of the neighbours that were prepared for the last. */
const STRIDE = 4;
const ROUNDS = 6;
export const PHOTOS_TO_VIEW = STRIDE * ROUNDS + 1;

/** From the key until more than the thumbnail shows, of a photo other than the one on show. */
async function keyToSharp(page: Page, act: () => Promise<void>): Promise<number> {
  const isSharp = await page.evaluateHandle(() => {
    const sharpUrl = () => document.querySelector('[data-shown] img + img:not([data-loading])')?.getAttribute('src');
    const before = sharpUrl();
    return () => (sharpUrl() ?? before) !== before;
  });
  return inputToPaint(page, 'keydown', isSharp, act);
}

/** The page lists `PHOTOS_TO_VIEW` photos that have never been opened. */
export async function timeViewer(page: Page) {
  const times = { cold: [] as number[], paused: [] as number[], next: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    const isCold = round % 2 === 1;
    await page.locator(`[role=listbox][aria-label=Photos] [data-index="${STRIDE * round}"]`).click();
    await page.mouse.move(0, 0);
    await sleep(LOOK_MS);
    const opened = await keyToSharp(page, () => pressOnNextPhoto(page, 'Enter', isCold ? 0 : HAND_MS));
    times[isCold ? 'cold' : 'paused'].push(opened);
    await sleep(LOOK_MS);
    times.next.push(await keyToSharp(page, () => page.keyboard.press('ArrowRight')));
    await page.keyboard.press('Escape');
  }
  return {
    'Opened at once, ms': median(times.cold),
    'Opened after a pause, ms': median(times.paused),
    'The next photo, ms': median(times.next),
  };
}
