import { join } from 'node:path';
import { expect, test } from 'vitest';
import { setUpBrowser } from '../support/browser.ts';
import { writePhoto } from '../support/pictures.ts';
import { press, sidebarRow } from './browsing.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();

test('the folder on show stays in sight while the tags above it load, until the user scrolls away', async () => {
  await writePhoto(join(folder, 'Rome/a.jpg'));
  const { page, call } = await openApp({ folders: [folder], browser: { viewport: { width: 900, height: 560 } } });
  const { ids } = await call('photos.layout', {});
  for (const tag of 'ABCDEFG') await call('tags.add', { ids, tag });
  const row = sidebarRow(page, 'Rome');
  const isInSight = async () => (await row.boundingBox())!.y < 560;
  await row.click();
  await expect.poll(async () => (await call('settings.get', {})).view).toContain('Rome');

  const held = Promise.withResolvers<void>();
  await page.route('**/api/tags.list', (route) => held.promise.then(() => route.continue()));
  await page.reload();
  await row.waitFor();
  await press(page);
  held.resolve();
  await sidebarRow(page, 'G').waitFor();
  await expect.poll(isInSight).toBe(true);

  await row.hover();
  await page.mouse.wheel(0, -1000);
  await expect.poll(isInSight).toBe(false);
  await call('tags.add', { ids, tag: 'H' });
  await sidebarRow(page, 'H').waitFor();
  expect(await isInSight()).toBe(false);
});
