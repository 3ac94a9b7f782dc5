import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';
import { namesIn } from '../modules/ingest/support.ts';
import { setUpBrowser } from '../support/browser.ts';
import { writeFile, writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { dialog, expectMessage, expectShown, press, sidebarRow, typePath } from './browsing.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder, outside } = temporaryFolders();

test('a card is imported by keyboard alone, and the window ends on Last import', async () => {
  const [card, backup] = [join(outside, 'card'), join(outside, 'backup')];
  for (const seed of [1, 2, 3, 4])
    await writePhoto(join(card, `DCIM/${seed}.jpg`), { seed, takenAt: `2024-06-0${seed}T10:00:00` });
  cpSync(join(card, 'DCIM/1.jpg'), join(folder, 'old.jpg'));
  writeFile(join(card, 'DCIM/5.GPR'), 'a format that is not read');
  mkdirSync(backup);
  const { page } = await openApp({ folders: [folder] });
  await expectShown(page, ['old.jpg']);

  const hasFocus = (target: Locator) => target.evaluate((element) => element.contains(document.activeElement));
  async function tabTo(target: Locator) {
    for (let presses = 0; presses < 20 && !(await hasFocus(target)); presses++) await press(page, 'Tab');
    expect(await hasFocus(target)).toBe(true);
  }
  const field = (name: string) => page.getByRole('textbox', { name, exact: true });
  const shots = page.getByRole('listbox', { name: 'Photos to import' });

  await press(page, 'ControlOrMeta+i');
  await typePath(page, card);
  await page.getByText('3 new photos · 1 already in the library').waitFor();
  await expect
    .poll(() => shots.locator('img').evaluateAll((all) => all.map((img) => (img as HTMLImageElement).naturalWidth)))
    .toEqual([240, 240, 240]);
  await page.getByText('Not imported: 1 other file (GPR)').waitFor();
  await expectNoFaults(page);
  await tabTo(shots);
  await press(page, 'ArrowRight', 'Space');
  await page.getByRole('button', { name: 'Import 2 photos' }).waitFor();

  await tabTo(field('Rename to'));
  await page.keyboard.type('../{n}\n');
  await page.getByText('A pattern cannot lead out of the folder.').waitFor();
  await press(page, 'ControlOrMeta+a');
  await page.keyboard.type('Rome {n}');
  await expect
    .poll(() => page.getByRole('status', { name: 'Preview' }).textContent())
    .toContain('2024/2024-06-04/Rome 2.jpg');
  await tabTo(page.getByRole('checkbox', { name: 'Make a second copy' }));
  await press(page, 'Space');
  await typePath(page, backup);
  await page.getByRole('button', { name: `Second copy: ${backup}` }).waitFor();
  await tabTo(field('Tags'));
  await page.keyboard.type('Italy, Spring\n\n');

  await expectMessage(page, 'Imported and verified 2 photos');
  await page.getByRole('heading', { name: 'Last import' }).waitFor();
  await expectShown(page, ['Rome 2.jpg', 'Rome 1.jpg']);
  await sidebarRow(page, 'Spring').waitFor();
  const copies = ['2024/2024-06-02/Rome 1.jpg', '2024/2024-06-04/Rome 2.jpg'];
  expect([namesIn(folder), namesIn(backup)]).toEqual([[...copies, 'old.jpg'], copies]);

  // The next import offers what was left, with the same choices.
  await press(page, 'ControlOrMeta+i');
  await typePath(page, card);
  await page.getByText('1 new photo · 3 already in the library').waitFor();
  expect(await field('Rename to').inputValue()).toBe('Rome {n}');

  // Each source needs a task of its own, since the look at a slow card may still be running.
  const looks: string[] = [];
  await page.route('**/api/ingest.survey', (route) => {
    looks.push(route.request().postDataJSON().taskId);
    return route.continue();
  });
  for (const source of [backup, card]) {
    await page.getByRole('button', { name: 'Import from:' }).click();
    await page.getByRole('menuitem', { name: 'Choose a folder…' }).click();
    await typePath(page, source);
    await page.getByText(source === card ? '1 new photo' : 'Nothing new').waitFor();
  }
  expect(new Set(looks).size).toBe(2);
  await press(page, 'Escape');
  await dialog(page).waitFor({ state: 'detached' });
});
