// What the browser tests of searching have in common.
import type { Locator, Page } from 'playwright-core';

export const photo = (page: Page, name: string) => page.getByRole('option', { name, exact: true });
export const results = (page: Page, name = 'Results') =>
  page.getByRole('listbox', { name, exact: true }).getByRole('option');
export const tray = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });
export const radio = (page: Page, name: string) => page.getByRole('radio', { name, exact: true });

export const namesOf = (elements: Locator) =>
  elements.evaluateAll((all) => all.map((element) => element.getAttribute('aria-label') ?? ''));

export const examplesIn = (page: Page, name: string) => namesOf(tray(page, name).locator('[data-example]'));

export async function best(page: Page, count = 1) {
  await page.locator('[aria-busy=true]').waitFor({ state: 'detached' });
  return (await namesOf(results(page))).slice(0, count);
}

export async function choose(page: Page, item: string) {
  await page.getByRole('menuitem', { name: item, exact: true }).click();
  await page.getByRole('menu').waitFor({ state: 'detached' });
}

export async function rightClick(target: Locator, item: string) {
  await target.click({ button: 'right' });
  await choose(target.page(), item);
}

/** Through the real clipboard. */
export async function pastePicture(page: Page, png: Buffer) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate(
    (bytes) =>
      navigator.clipboard.write([
        new ClipboardItem({ 'image/png': new Blob([new Uint8Array(bytes)], { type: 'image/png' }) }),
      ]),
    [...png],
  );
  await page.keyboard.press('ControlOrMeta+V');
}

/** As the system does when a file is dragged in from another program. */
export async function dropFile(target: Locator, path: string) {
  const box = (await target.boundingBox())!;
  const session = await target.page().context().newCDPSession(target.page());
  const at = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', {
      type,
      ...at,
      data: { items: [], files: [path], dragOperationsMask: 1 },
    });
  }
}
