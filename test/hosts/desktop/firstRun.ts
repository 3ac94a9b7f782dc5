import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { writePhoto } from '../../support/pictures.ts';

/** Answers the native dialogs and menus, which no driver can click. */
export interface User {
  willChoosePath(path: string): unknown;
  willChooseMenuItem(label: string): unknown;
}

/** The run that both the stand-in and real Electron go through: add a folder, see thumbnails, right-click, get results. */
export async function firstRun(page: Page, user: User, folder: string) {
  const hues = { 'red1.jpg': 0, 'red2.jpg': 0, 'green.jpg': 120, 'blue.jpg': 230 };
  for (const [seed, [name, hue]] of Object.entries(hues).entries()) await writePhoto(join(folder, name), { seed, hue });

  // Left ticked, the offer would download the model.
  const offer = page.getByRole('checkbox', { name: /^Recognise subjects/ });
  await offer.press('Space');
  await expect.poll(() => offer.isChecked()).toBe(false);
  await user.willChoosePath(folder);
  await page.getByRole('button', { name: /^Choose a folder/ }).click();
  const photos = page.getByRole('listbox', { name: 'Photos' });
  const painted = () =>
    photos
      .locator('img')
      .evaluateAll((images: HTMLImageElement[]) => images.filter((image) => image.naturalWidth > 0).length);
  await expect.poll(painted).toBe(4);

  await user.willChooseMenuItem('Find similar');
  await photos.getByRole('option', { name: 'red1.jpg' }).click({ button: 'right' });
  const results = page.getByRole('listbox', { name: 'Results' }).getByRole('option');
  await expect.poll(() => results.count()).toBe(3);
  await expect.poll(() => results.first().getAttribute('aria-label')).toBe('red2.jpg');
}
