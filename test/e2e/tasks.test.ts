import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { setUpBrowser } from '../support/browser.ts';
import { writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { dialog, expectMessage } from './browsing.ts';
import { button } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder, outside } = temporaryFolders();

test('a reloaded window finds a running export, shows its progress, and stops it', async () => {
  await writePhoto(join(folder, 'a.jpg'));
  const { page, call } = await openApp({ folders: [folder] });
  const [id] = (await call('photos.layout', {})).ids;
  const target = join(outside, 'prints');
  const running = call('files.export', { ids: Array(20_000).fill(id), folder: target, longSide: 100 });
  await expect.poll(() => call('tasks.list', {})).toHaveLength(1);

  await page.reload();
  await dialog(page)
    .getByText(/^[1-9][\d,]* of 20,000 files$/)
    .waitFor();
  await expectNoFaults(page);
  await button(dialog(page), 'Stop').click();
  const { written, cancelled } = await running;
  await expectMessage(page, `Stopped. Exported ${written.length.toLocaleString('en-GB')} file`);
  expect([cancelled, readdirSync(target).length]).toEqual([true, written.length]);
});
