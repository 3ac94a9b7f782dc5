import { setTimeout as sleep } from 'node:timers/promises';
import type { Page, Request } from 'playwright-core';
import { frameClock, latestInput, whenPainted } from '../common/inWindow.ts';
import { clickPhotoInView } from './grid.ts';

/** A screen is complete when it has not changed for this long, and nothing has been asked of the engine. */
const QUIET_MS = 400;
const PATIENCE_MS = 90_000;

interface Screen {
  /** The row of the sidebar that opens it, or else the key that does so on a selected photo. */
  row?: string;
  key?: string;
  /** Whether that key also closes it. */
  toggles?: boolean;
  /** Whether it needs a second photo selected. */
  takesTwo?: boolean;
}

const SCREENS: Record<string, Screen> = {
  'Places: the map': { row: 'Places' },
  Years: { row: 'Years' },
  People: { row: 'People' },
  Favourites: { row: 'Favourites' },
  'All albums': { row: 'All albums' },
  'An album': { row: 'Best' },
  'A smart album': { row: 'Stars' },
  'A tag': { row: 'Beach' },
  'To sort': { row: 'To sort' },
  Duplicates: { row: 'Duplicates' },
  'All photos': { row: 'All photos' },
  Details: { key: 'i', toggles: true },
  'Narrow by map': { key: 'Shift+M', toggles: true },
  'Similar layout': { key: 'y' },
  'Search a region': { key: 'r' },
  'Find the original': { key: 'c' },
  Compare: { key: 'w', takesTwo: true },
  Suggestions: { key: 'v' },
  'Tag…': { key: 't' },
  'Add to album…': { key: 'a' },
  'Export…': { key: 'ControlOrMeta+E' },
  'Keyboard shortcuts': { key: '?' },
  Settings: { key: 'ControlOrMeta+,' },
};

/** Notes each frame in which the text or the pictures in view have changed, outside the sidebar. */
async function recordChanges(page: Page) {
  return page.evaluateHandle(
    (whenOnScreen) => {
      const isInView = (element: Element | null) => {
        const box = element?.getBoundingClientRect();
        return box && box.height > 0 && box.bottom > 0 && box.top < innerHeight;
      };
      function contents(): string {
        const parts = [];
        for (const area of document.querySelectorAll('main, aside, [role=dialog]')) {
          const texts = document.createTreeWalker(area, NodeFilter.SHOW_TEXT);
          while (texts.nextNode())
            if (isInView(texts.currentNode.parentElement)) parts.push(texts.currentNode.nodeValue);
          const pictures = [...area.querySelectorAll('img, canvas')].filter(isInView);
          parts.push(pictures.filter((picture) => !('complete' in picture) || picture.complete).length);
        }
        return parts.join();
      }
      const record = { changedAt: performance.now(), onScreen: Promise.resolve(Number.NaN), stopped: false };
      let last = contents();
      requestAnimationFrame(function look() {
        if (record.stopped) return;
        const now = contents();
        if (now !== last) Object.assign(record, { changedAt: performance.now(), onScreen: whenOnScreen() });
        last = now;
        requestAnimationFrame(look);
      });
      return record;
    },
    await frameClock(page),
  );
}

/** From the input until the last change to what is in view. */
async function inputToComplete(page: Page, type: string, act: () => Promise<void>): Promise<number> {
  const requests = new Set<Request>();
  let answeredAt = 0;
  const begin = (request: Request) => requests.add(request);
  const end = (request: Request) => {
    if (requests.delete(request)) answeredAt = Date.now();
  };
  const [input, record] = [await latestInput(page, type), await recordChanges(page)];
  page.on('request', begin).on('requestfinished', end).on('requestfailed', end);
  await act();
  const deadline = Date.now() + PATIENCE_MS;
  const isQuiet = async () =>
    (await record.evaluate(({ changedAt }) => performance.now() - changedAt)) > QUIET_MS &&
    requests.size === 0 &&
    Date.now() - answeredAt > QUIET_MS;
  do {
    if (Date.now() > deadline) throw new Error('A screen never came to rest.');
    await sleep(QUIET_MS / 2);
  } while (!(await isQuiet()));
  page.off('request', begin).off('requestfinished', end).off('requestfailed', end);
  const onScreen = await record.evaluate((changes) => Object.assign(changes, { stopped: true }).onScreen);
  return onScreen - (await input.jsonValue()).at;
}

/** The first opening of each screen after a launch, when neither its code nor its data has been loaded. */
export async function timeScreens(page: Page, skipped: string[]): Promise<Record<string, number>> {
  const rowNamed = (name: string) => page.getByRole('navigation').getByLabel(name, { exact: true }).first();
  const times: Record<string, number> = {};
  for (const [name, { row, key = '', toggles, takesTwo }] of Object.entries(SCREENS)) {
    if (skipped.includes(name)) continue;
    if (row) {
      await rowNamed(row).hover();
      times[name] = await inputToComplete(page, 'pointerdown', () => rowNamed(row).click());
    } else {
      await inputToComplete(page, 'pointerdown', () => clickPhotoInView(page));
      if (takesTwo) await inputToComplete(page, 'keydown', () => page.keyboard.press('Shift+ArrowRight'));
      times[name] = await inputToComplete(page, 'keydown', () => page.keyboard.press(key));
      await page.keyboard.press(toggles ? key : 'Escape');
      await rowNamed('All photos').click();
      await whenPainted(page, 'Photos');
    }
    if (Number.isNaN(times[name])) throw new Error(`"${name}" did not open.`);
  }
  return times;
}
