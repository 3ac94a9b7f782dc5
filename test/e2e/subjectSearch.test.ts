import { join } from 'node:path';
import { expect, test } from 'vitest';
import { setUpBrowser } from '../support/browser.ts';
import { giveModel, hasModel } from '../support/model.ts';
import { writePhoto } from '../support/pictures.ts';
import { button, photo, rightClick } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder, outside: libraryFolder } = temporaryFolders();

test.skipIf(!hasModel)('one slider moves a search between same subject and same look', async () => {
  for (let seed = 1; seed <= 6; seed++) await writePhoto(join(folder, `${seed}.jpg`), { seed });
  giveModel(libraryFolder);
  const { page, call, close } = await openApp({ folders: [folder], libraryFolder });
  await call('index.run', { features: 'learned' });
  await rightClick(photo(page, '1.jpg'), 'Find similar');
  await button(page, 'Advanced').click();
  const share = async () =>
    Number.parseInt((await page.getByRole('switch', { name: 'Subject' }).getAttribute('aria-description'))!, 10);
  await expect.poll(share).toBeGreaterThan(50);

  await page.getByRole('slider', { name: 'Same look or same subject' }).focus();
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Home');
  await expect.poll(share).toBe(0);
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(share).toBeGreaterThan(50);
  await close();
});
