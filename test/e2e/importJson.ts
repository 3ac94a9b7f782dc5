import type { FileChooser, Page } from 'playwright-core';
import { button } from './searching.ts';

/** From the settings, through the browser's file chooser. */
export async function importJson(page: Page, file: Parameters<FileChooser['setFiles']>[0]) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Import…').click()]);
  await chooser.setFiles(file);
}
