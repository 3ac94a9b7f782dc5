import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { namesIn, xmpRating } from '../modules/filing/support.ts';
import { type App, setUpBrowser } from '../support/browser.ts';
import { writeFile } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import {
  dialog,
  expectMessage,
  expectShown,
  grid,
  press,
  SIX,
  selected,
  sidebarRow,
  viewer,
  writeSix,
} from './browsing.ts';
import { button } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();
let app: App;

beforeAll(async () => {
  await writeSix(folder);
  writeFile(join(folder, 'Rome/a.jpg.xmp'), xmpRating(3));
  app = await openApp({ folders: [folder] });
});

const tile = (name: string) => grid(app.page).getByRole('option', { name });

test('photos are renamed with a preview and moved by keyboard, and both are undone', async () => {
  const { page } = app;
  const before = namesIn(folder);
  await tile('a.jpg').click();
  await press(page, 'Shift+ArrowRight');
  // The second key comes before the dialog has loaded.
  await page.evaluate(() => {
    for (const key of ['F2', 'F2']) document.activeElement?.dispatchEvent(new KeyboardEvent('keydown', { key }));
  });
  await page.getByRole('dialog', { name: 'Rename 2 photos' }).waitFor();
  expect(await page.locator('[role=dialog]').count()).toBe(1);
  await page.keyboard.type('../{n}');
  await dialog(page).getByText('cannot lead out of the folder').waitFor();
  await press(page, 'Enter', 'ControlOrMeta+a');

  await page.keyboard.type('Rome {n}');
  const rows = page.getByRole('list', { name: 'Preview' }).getByRole('listitem');
  await expect.poll(() => rows.allTextContents()).toEqual(['b.jpgRome 1.jpg', 'a.jpgRome 2.jpgwith Rome 2.jpg.xmp']);
  await expectNoFaults(page);
  expect(namesIn(folder)).toEqual(before);
  await press(page, 'Enter');
  await expectMessage(page, 'Renamed 2 photos');
  await expectShown(page, ['Rome 2.jpg', 'Rome 1.jpg', ...SIX.slice(2)]);

  await press(page, 'Shift+V');
  await dialog(page).getByRole('option', { name: 'photos/Zürich' }).waitFor();
  await page.keyboard.type('zür');
  await press(page, 'Tab');
  await page.keyboard.type('/Best');
  await press(page, 'Enter');
  await expectMessage(page, 'Moved 2 photos to “Best”');
  expect(namesIn(join(folder, 'Zürich/Best'))).toEqual(['Rome 1.jpg', 'Rome 2.jpg', 'Rome 2.jpg.xmp']);
  await sidebarRow(page, 'Best').waitFor();

  await press(page, 'ControlOrMeta+z', 'ControlOrMeta+z');
  await expectMessage(page, 'Undone: Renamed 2 photos');
  await expectShown(page, SIX);
  expect([namesIn(folder), await sidebarRow(page, 'Best').count()]).toEqual([before, 0]);
});

test('the second click of a double click on Rename does not reach the photo beneath', async () => {
  const { page } = app;
  await tile('a.jpg').click();
  await press(page, 'ControlOrMeta+a', 'F2');
  await dialog(page).getByRole('textbox').fill('Twice {name}');
  await page.setViewportSize({ width: 720, height: 480 });
  await button(dialog(page), 'Rename').click();
  await expectMessage(page, 'Renamed 6 photos');
  await dialog(page).waitFor({ state: 'detached' });
  await tile('Twice a.jpg').hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.setViewportSize({ width: 1280, height: 800 });
  expect(await viewer(page).count()).toBe(0);
  await expect.poll(() => selected(page)).toHaveLength(6);
  await press(page, 'ControlOrMeta+z');
  await expectShown(page, SIX);
  await tile('a.jpg').click();
});

test('a folder is made, filled by drag, renamed and dragged into another, and the view follows it', async () => {
  const { page } = app;
  async function nameBy(row: string, item: string, name: string) {
    await sidebarRow(page, row).click({ button: 'right' });
    await page.getByRole('menuitem', { name: item }).click();
    await dialog(page).getByRole('textbox').fill(name);
    await press(page, 'Enter');
  }
  await nameBy('photos', 'New folder…', 'Prints');
  await expectMessage(page, 'Made the folder “Prints”');
  await tile('f.jpg').dragTo(sidebarRow(page, 'Prints'));
  await expectMessage(page, 'Moved 1 photo to “Prints”');

  await sidebarRow(page, 'Prints').click();
  await nameBy('Prints', 'Rename…', 'Framed');
  await expect.poll(() => sidebarRow(page, 'Framed').and(page.locator(':focus')).count()).toBe(1);
  await sidebarRow(page, 'Framed').dragTo(sidebarRow(page, 'Rome'));
  await button(dialog(page), 'Move').click();
  await expectMessage(page, 'Moved “Framed” to “Rome”');
  await expect.poll(() => sidebarRow(page, 'Framed').getAttribute('title')).toBe('Rome/Framed');
  await expect.poll(() => sidebarRow(page, 'Framed').getAttribute('aria-current')).toBe('page');
  await expectShown(page, ['f.jpg']);
  expect(namesIn(join(folder, 'Rome/Framed'))).toEqual(['f.jpg']);
});

test('a view that is opened while a folder is being renamed stays', async () => {
  const { page } = app;
  const held = Promise.withResolvers<void>();
  await page.route('**/api/filing.renameFolder', (route) => held.promise.then(() => route.continue()), { times: 1 });
  await sidebarRow(page, 'Zürich').click();
  const allPhotos = await sidebarRow(page, 'All photos').elementHandle();
  await sidebarRow(page, 'Zürich').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Rename…' }).click();
  await dialog(page).getByRole('textbox').fill('Zurich');
  await Promise.all([page.waitForRequest('**/api/filing.renameFolder'), press(page, 'Enter')]);
  // A hand has 300 ms for this, until the task's dialog opens.
  await allPhotos!.dispatchEvent('click');
  held.resolve();
  await expectMessage(page, 'Renamed “Zürich” to “Zurich”');
  await sidebarRow(page, 'Zurich').waitFor();
  expect(await sidebarRow(page, 'All photos').getAttribute('aria-current')).toBe('page');
});
