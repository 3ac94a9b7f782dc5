// Timings that are taken inside the page. Playwright sends each function there as text, so each stands alone.
import type { JSHandle, Page } from 'playwright-core';

/** A question that the page is asked in each frame. */
export type Check = JSHandle<() => unknown>;

/**
 * Called in an animation frame, the function says when that frame reached the screen, its pictures decoded and drawn.
 * Chromium reports that only of new text and pictures, so it adds a dot to the frame.
 */
export const frameClock = (page: Page) =>
  page.evaluateHandle(() => (): Promise<number> => {
    const dot = Object.assign(document.createElement('div'), { textContent: '.' });
    dot.setAttribute('elementtiming', 'frame');
    dot.style.cssText = 'position: fixed; top: 0; left: 0; contain: content; pointer-events: none';
    document.body.append(dot);
    return new Promise((resolve) => {
      const observer = new PerformanceObserver((list) => {
        const entry = list.getEntries().find((each) => 'element' in each && each.element === dot);
        if (!entry) return;
        observer.disconnect();
        dot.remove();
        resolve(entry.startTime);
      });
      observer.observe({ type: 'element' });
    });
  });

/** Whether every photo in view of that listbox has its picture. */
export const hasPictures = (page: Page, listbox: string): Promise<Check> =>
  page.evaluateHandle(
    (label) => () => {
      const tiles = [...document.querySelectorAll(`[role=listbox][aria-label=${label}] [role=option]`)];
      const inView = tiles.filter((tile) => {
        const { top, bottom } = tile.getBoundingClientRect();
        return bottom > 0 && top < innerHeight;
      });
      return inView.length > 0 && inView.every((tile) => tile.querySelector('img')?.complete);
    },
    listbox,
  );

/** Starts to wait for the first frame that passes the check. `at` is when that was on screen, by the page's clock. */
async function watchFor(page: Page, check: Check) {
  async function start([passes, whenOnScreen]: readonly [() => unknown, () => Promise<number>]) {
    async function watch() {
      const deadline = performance.now() + 120_000;
      while (performance.now() < deadline) {
        await new Promise(requestAnimationFrame);
        if (passes()) return whenOnScreen();
      }
      throw new Error('What was timed never appeared.');
    }
    return { at: watch() };
  }
  return page.evaluateHandle(start, [check, await frameClock(page)] as const);
}

export async function whenPainted(page: Page, listbox: string): Promise<void> {
  await (await watchFor(page, await hasPictures(page, listbox))).evaluate(({ at }) => at);
}

/** When the latest event of that type was sent, from now on. */
export const latestInput = (page: Page, type: string) =>
  page.evaluateHandle((name) => {
    const seen = { at: Number.NaN };
    addEventListener(name, (event) => (seen.at = event.timeStamp), { capture: true });
    return seen;
  }, type);

/** From the last input event that `act` causes until a frame that passes the check is on screen. */
export async function inputToPaint(page: Page, type: string, check: Check, act: () => Promise<void>): Promise<number> {
  const input = await latestInput(page, type);
  const painted = await watchFor(page, check);
  await act();
  return (await painted.evaluate(({ at }) => at)) - (await input.jsonValue()).at;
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
