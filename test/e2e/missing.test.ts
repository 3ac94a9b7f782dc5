import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { setUpBrowser } from '../support/browser.ts';
import { expectNoFaults } from './axe.ts';
import { dialog, expectMessage, press, sidebarRow, writeSix } from './browsing.ts';
import { button } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();

test('the marks of deleted photos wait under Missing, to be relinked or forgotten', async () => {
  await writeSix(folder);
  const { page, call } = await openApp({ folders: [folder] });
  const paths = ['Rome/a.jpg', 'Rome/b.jpg', 'Zürich/d.jpg', 'f.jpg'].map((path) => join(folder, path));
  const [a, b, d, f] = (await call('photos.find', { paths })) as number[];
  await call('tags.add', { ids: [a], tag: 'Wanted' });
  await call('photos.rate', { ids: [b, d], rating: 2 });
  for (const path of paths.slice(0, 3)) rmSync(path);

  await sidebarRow(page, 'Missing').click();
  const rows = page.getByRole('region', { name: 'Files that have gone' }).getByRole('listitem');
  await expect.poll(() => rows.count()).toBe(3);
  await expectNoFaults(page);

  await button(page, 'Relink a.jpg').click();
  const candidates = dialog(page).getByRole('option');
  await expect.poll(() => candidates.count()).toBe(3);
  await expectNoFaults(page);
  await page.keyboard.type('f.jpg');
  await candidates.filter({ hasText: 'f.jpg' }).click();
  await button(dialog(page), 'Give it the marks').click();
  await expectMessage(page, 'Gave the marks to f.jpg');
  expect(await call('photos.details', { ids: [f] })).toMatchObject([{ tags: [{ path: 'Wanted' }] }]);

  await expect.poll(() => rows.count()).toBe(2);
  await rows
    .first()
    .getByRole('button', { name: /^Forget/ })
    .dblclick({ delay: 100 });
  await expectMessage(page, 'Forgot 1 missing photo');
  expect(await call('missing.list', {})).toHaveLength(1);
  await press(page, 'ControlOrMeta+z');
  await expect.poll(() => rows.count()).toBe(2);

  await button(page, 'Forget all…').click();
  await button(dialog(page), 'Forget').click();
  await page.getByRole('heading', { name: 'Nothing is missing' }).waitFor();
});
