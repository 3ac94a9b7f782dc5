// Timings that are taken inside the page. Playwright sends each function there as text, so each stands alone.
import type { Page } from 'playwright-core';

/** Resolves, with the page's clock, after the first frame in which every photo in view of that listbox is painted. */
export function whenPainted(page: Page, listbox: string): Promise<number> {
  return page.evaluate(async (label) => {
    const isPainted = () => {
      const tiles = [...document.querySelectorAll(`[role=listbox][aria-label=${label}] [role=option]`)];
      const inView = tiles.filter((tile) => {
        const { top, bottom } = tile.getBoundingClientRect();
        return bottom > 0 && top < innerHeight;
      });
      return inView.length > 0 && inView.every((tile) => tile.querySelector('img')?.complete);
    };
    const deadline = performance.now() + 120_000;
    do await new Promise(requestAnimationFrame);
    while (!isPainted() && performance.now() < deadline);
    if (!isPainted()) throw new Error(`The photos of "${label}" were never painted.`);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  }, listbox);
}

/** From the input event that `act` causes until the listbox is painted. */
export async function inputToPaint(
  page: Page,
  type: string,
  listbox: string,
  act: () => Promise<void>,
): Promise<number> {
  const input = await page.evaluateHandle((name) => {
    const seen = { at: Number.NaN };
    addEventListener(name, (event) => (seen.at = event.timeStamp), { once: true, capture: true });
    return seen;
  }, type);
  const [painted] = await Promise.all([whenPainted(page, listbox), act()]);
  return painted - (await input.jsonValue()).at;
}

/** The milliseconds between the frames that are drawn while `act` runs. */
export async function frameTimes(page: Page, act: () => Promise<unknown>): Promise<number[]> {
  const recording = await page.evaluateHandle(() => {
    const frames = { at: [] as number[], stopped: false };
    requestAnimationFrame(function record(time) {
      frames.at.push(time);
      if (!frames.stopped) requestAnimationFrame(record);
    });
    return frames;
  });
  await act();
  const at = await recording.evaluate((frames) => {
    frames.stopped = true;
    return frames.at;
  });
  return at.slice(1).map((time, frame) => time - at[frame]);
}
