import { join } from 'node:path';
import { expect, test } from 'vitest';
import { setUpBrowser } from '../support/browser.ts';
import { writeFile, writePhoto } from '../support/pictures.ts';
import { dialog, expectMessage, press } from './browsing.ts';
import { importJson } from './importJson.ts';
import { best, button, examplesIn, photo, results, rightClick } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder, outside } = temporaryFolders();

test('an import that only adds marks under Missing is undone before an earlier change of the query', async () => {
  for (const seed of [1, 2, 3]) await writePhoto(join(folder, `${seed}.jpg`), { seed });
  const marks = { rating: 5, tags: [], removedTags: [], albums: [], keptTogether: [] };
  const photos = [{ id: 1, path: '/away/a.jpg', hash: 'a'.repeat(32), ...marks }];
  const data = { tessera: 1, folders: [], tags: [], albums: [], photos, searches: [], outsidePictures: [] };
  const { page, call } = await openApp({ folders: [folder] });
  const state = async () => [(await examplesIn(page, 'More like')).length, (await call('missing.list', {})).length];

  await rightClick(photo(page, '1.jpg'), 'Find similar');
  await expect.poll(state).toEqual([1, 0]);
  await best(page);
  await results(page).first().click();
  await press(page, 'm');
  await expect.poll(state).toEqual([2, 0]);

  await press(page, 'ControlOrMeta+,');
  await importJson(page, writeFile(join(outside, 'none.json'), JSON.stringify({ ...data, photos: [] })));
  await expectMessage(page, 'Imported the marks of 0 photos');
  await importJson(page, writeFile(join(outside, 'marks.json'), JSON.stringify(data)));
  await expectMessage(page, 'wait for their files');
  await button(page, 'Close').click();
  await dialog(page).waitFor({ state: 'detached' });
  await expect.poll(state).toEqual([2, 1]);
  await press(page, 'ControlOrMeta+z');
  await expect.poll(state).toEqual([2, 0]);
});
