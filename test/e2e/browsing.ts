// What the browser tests of the window have in common.
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { writePhoto } from '../support/pictures.ts';
import { button, namesOf } from './searching.ts';

export const grid = (page: Page) => page.getByRole('listbox', { name: 'Photos', exact: true });
export const shown = (page: Page) => namesOf(grid(page).getByRole('option'));
export const selected = (page: Page) => namesOf(grid(page).getByRole('option', { selected: true }));
export const sidebarRow = (page: Page, name: string) => button(page.getByRole('navigation', { name: 'Library' }), name);
export const viewer = (page: Page) => page.getByRole('main', { name: 'Viewer' });
export const dialog = (page: Page) => page.getByRole('dialog');

export const expectShown = (page: Page, names: string[]) => expect.poll(() => shown(page)).toEqual(names);
export const expectMessage = (page: Page, text: string) =>
  expect.poll(() => page.getByRole('status', { name: 'Messages' }).textContent()).toContain(text);

export async function press(page: Page, ...keys: string[]) {
  // A dialog or menu that has closed hands the focus back a frame later, which no hand is quick enough to beat.
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  for (const key of keys) await page.keyboard.press(key);
}

export async function typePath(page: Page, path: string) {
  await page.getByRole('textbox', { name: /^(Folder|File) path$/ }).fill(path);
  await page.keyboard.press('Enter');
}

/** Newest first, they run from a to f. */
export const SIX = ['a.jpg', 'b.jpg', 'c.jpg', 'd.jpg', 'e.jpg', 'f.jpg'];

export async function writeSix(folder: string) {
  const photos = [
    { path: 'Rome/a.jpg', takenAt: '2024-06-03T10:00:00', camera: 'Leica M6', width: 2400, height: 1600 },
    { path: 'Rome/b.jpg', takenAt: '2024-06-02T10:00:00' },
    { path: 'Rome/Forum/c.jpg', takenAt: '2024-06-01T10:00:00', width: 160, height: 240 },
    { path: 'Zürich/d.jpg', takenAt: '2023-03-05T10:00:00' },
    { path: 'Zürich/e.jpg', takenAt: '2023-03-04T10:00:00' },
    { path: 'f.jpg', takenAt: '2019-12-31T23:04:00' },
  ];
  await Promise.all(photos.map(({ path, ...rest }, seed) => writePhoto(join(folder, path), { seed, ...rest })));
}
