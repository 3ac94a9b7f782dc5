import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prepare } from '../../src/main/models/prepare.ts';
import { publishTinySiglip } from '../models/tinySiglip.ts';
import { setUpBrowser } from '../support/browser.ts';
import { hasModel } from '../support/model.ts';
import { writePhoto } from '../support/pictures.ts';
import { button, examplesIn, results } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder, outside: libraryFolder } = temporaryFolders();

// The subject model is not used here, but having it shows that the runtime loads.
test.skipIf(!hasModel)('Enter takes a description to the results, and a second replaces the first', async () => {
  for (let seed = 1; seed <= 4; seed++) await writePhoto(join(folder, `${seed}.jpg`), { seed });
  publishTinySiglip(join(libraryFolder, 'published'));
  prepare({ model: 'words', from: join(libraryFolder, 'published'), to: join(libraryFolder, 'models', 'words') });
  const { page, call, close } = await openApp({ folders: [folder], libraryFolder });
  await call('index.run', {});
  async function describeAs(phrase: string, examples: unknown[]) {
    await page.getByRole('searchbox').fill(phrase);
    await page.keyboard.press('Enter');
    await expect.poll(() => examplesIn(page, 'More like')).toEqual(examples);
    await page.getByRole('listbox', { name: 'Results' }).and(page.locator(':focus')).waitFor();
    expect(await page.getByRole('searchbox').inputValue()).toBe('');
  }

  await describeAs('red bus', ['“red bus”']);
  await describeAs('bus', ['“bus”']);
  await results(page).first().click();
  await page.keyboard.press('m');
  await describeAs('red', [expect.stringMatching(/jpg$/), '“red”']);

  await button(page, 'All photos').click();
  await describeAs('untagged red bus', ['“red bus”']);
  await button(page, 'Remove Untagged').waitFor();
  await close();
});
