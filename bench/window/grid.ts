import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { frameTimes, hasPictures, inputToPaint, whenPainted } from '../common/inWindow.ts';

const SCROLL = { pixels: 12_000, perSecond: 2000 };
/** About as long as a practised hand takes from selecting a photo to the key that acts on it. */
export const HAND_MS = 400;

export async function timeScrolling(page: Page): Promise<number[]> {
  const session = await page.context().newCDPSession(page);
  const gesture = { x: 700, y: 500, yDistance: -SCROLL.pixels, speed: SCROLL.perSecond };
  return frameTimes(page, () => session.send('Input.synthesizeScrollGesture', gesture));
}

/**
 * Selects the next photo and presses the key. The window prepares for a photo that stays selected, so without a pause
 * the two keys are sent together.
 */
export async function pressOnNextPhoto(page: Page, key: string, pauseMs: number): Promise<void> {
  const selecting = page.keyboard.press('ArrowRight');
  if (pauseMs > 0) await sleep(pauseMs);
  await Promise.all([selecting, page.keyboard.press(key)]);
}

export async function timeSearch(page: Page, pauseMs: number): Promise<number> {
  await page.getByRole('slider', { name: 'Timeline' }).press('PageDown');
  await whenPainted(page, 'Photos');
  await clickPhotoInView(page);
  await sleep(HAND_MS);
  const isPainted = await hasPictures(page, 'Results');
  const ms = await inputToPaint(page, 'keydown', isPainted, () => pressOnNextPhoto(page, 's', pauseMs));
  await page.getByRole('button', { name: 'Close the trays' }).click();
  await page.getByRole('button', { name: 'Back', exact: true }).click();
  return ms;
}

/** One that needs no scrolling, wherever the grid stands. */
export async function clickPhotoInView(page: Page): Promise<void> {
  const { x, y } = await page.locator('[role=listbox] [role=option]').evaluateAll((tiles) => {
    const boxes = tiles.map((tile) => tile.getBoundingClientRect());
    const { left, top, width, height } = boxes.find(({ top }) => top > innerHeight / 3) ?? boxes[0];
    return { x: left + width / 2, y: top + height / 2 };
  });
  await page.mouse.click(x, y);
}
