import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { drawStatement } from '../../bench/common/lookalikes.ts';
import { type App, setUpBrowser } from '../support/browser.ts';
import { writeFile, writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { press } from './browsing.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();

// Only on Linux can the system trash be pointed at a temporary folder.
describe.runIf(process.platform === 'linux')('reviewing duplicates', () => {
  const { folder, outside } = temporaryFolders();
  let run = 0;
  let app: App;
  const at = (name: string) => join(folder, String(run), 'photos', name);
  const dataHome = () => join(outside, String(run));
  const filesIn = (name: string) => readdirSync(at(name)).sort();

  const button = (name: string | RegExp) => app.page.getByRole('button', { name });
  const card = (name: string) => app.page.getByRole('listitem', { name, exact: true });
  const keeps = (name: string) =>
    expect.poll(() => app.page.getByRole('checkbox', { name: `Keep ${name}` }).isChecked());
  const sees = (text: string) => app.page.getByText(text).first().waitFor();
  const idOf = async (name: string) => (await app.call('photos.find', { paths: [at(name)] }))[0]!;
  const detailsOf = async (name: string) => (await app.call('photos.details', { ids: [await idOf(name)] }))[0];

  beforeEach(() => void run++);
  afterEach(() => app?.close());

  async function review(groups: number) {
    app = await openApp({ folders: [at('')], env: { XDG_DATA_HOME: dataHome() } });
    await app.page.getByText('Duplicates').click();
    await sees(`1 of ${groups}`);
  }

  /** A photo for each day in `trip`, and the same again in `backup`. */
  async function reviewIdentical(days: number) {
    mkdirSync(at('backup'), { recursive: true });
    for (let day = 1; day <= days; day++) {
      const takenAt = `2024-06-${String(day).padStart(2, '0')}T12:00:00`;
      copyFileSync(await writePhoto(at(`trip/${day}.jpg`), { seed: day, takenAt }), at(`backup/old ${day}.jpg`));
    }
    await review(days);
  }

  test('shows the newest group side by side, with what differs stressed, and passes axe in both themes', async () => {
    await reviewIdentical(25);
    await keeps('25.jpg').toBe(true);
    await keeps('old 25.jpg').toBe(false);
    expect(await card('old 25.jpg').locator('[data-stress]').allTextContents()).toEqual(['photos › backup']);
    const [left, right] = [await card('25.jpg').boundingBox(), await card('old 25.jpg').boundingBox()];
    expect(left!.y).toBe(right!.y);
    expect(left!.width).toBeGreaterThan(400);
    expect(await app.page.getByRole('listbox', { name: 'Groups' }).getByRole('option').count()).toBeLessThan(25);
    await expectNoFaults(app.page);
  });

  test('Keep both moves on, and Undo returns to the group', async () => {
    await reviewIdentical(3);
    await button('Keep both').click();
    await card('2.jpg').waitFor();
    await button('Undo').click();
    await card('3.jpg').waitFor();
    await app.page.keyboard.press('k');
    await sees('1 of 2');
    expect(filesIn('backup')).toHaveLength(3);
  });

  test('the keyboard moves, chooses, views and trashes, also after a click on the kind in view', async () => {
    await reviewIdentical(4);
    await app.page.getByRole('radio', { name: /^Identical/ }).click();
    const { keyboard } = app.page;
    await keyboard.press('End');
    await card('1.jpg').waitFor();
    await keyboard.press('ArrowUp');
    await keeps('2.jpg').toBe(true);
    await keyboard.press('Space');
    await sees('Choose at least one photo to keep.');
    await keyboard.press('Control+Enter');
    await keyboard.press('ArrowRight');
    await keyboard.press('Enter');
    await app.page.getByRole('main', { name: 'Viewer' }).waitFor();
    await keyboard.press('Escape');
    await app.page.getByRole('main', { name: 'Viewer' }).waitFor({ state: 'hidden' });
    await keyboard.press('Shift+Space');
    await keeps('old 2.jpg').toBe(true);
    await keyboard.press('Control+Enter');
    await sees('3 of 3');
    expect(filesIn('trip')).not.toContain('2.jpg');
    expect(filesIn('backup')).toHaveLength(4);
  });

  test('the second half of a double click or of a repeated key does not settle the next group', async () => {
    await reviewIdentical(3);
    // In the page, so that the second half comes the moment that the next group does, however slow the machine.
    await app.page.evaluate(() => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector('li[aria-label="2.jpg"]')) return;
        observer.disconnect();
        const review = document.querySelector('[aria-label=Review]')!;
        requestAnimationFrame(() => {
          [...review.querySelectorAll('button')].at(-1)!.click();
          review.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', ctrlKey: true, bubbles: true }));
          review.dispatchEvent(new KeyboardEvent('keydown', { key: 'k', bubbles: true }));
        });
      });
      observer.observe(document.body, { childList: true, subtree: true });
    });
    await button('Move 1 to trash').dblclick();
    await card('2.jpg').waitFor();
    await button('Keep both').click();
    await card('1.jpg').waitFor();
    expect(filesIn('backup')).toEqual(['old 1.jpg', 'old 2.jpg']);
    await sees('1 of 1');
  });

  test('says which folder loses the photo, keeps it as an album, and says that undo cannot reverse that', async () => {
    await reviewIdentical(2);
    await sees('“backup” will lose this photo.');
    await app.page.getByText('Keep the folder as an album').click();
    await button('Move 1 to trash').click();
    await sees('1 of 1');
    await app.page.keyboard.press('Control+z');
    await sees('Moving photos to the trash cannot be undone');
    expect(await detailsOf('trip/2.jpg')).toMatchObject({ albums: [{ name: 'backup' }] });
  });

  test('settles all identical files once confirmed, and offers to keep the folders that lose photos', async () => {
    await reviewIdentical(12);
    await button('Only this: old 12.jpg').click();
    await button('Settle all…').click();
    await sees('Move 12 identical files to the trash?');
    await expectNoFaults(app.page);
    await button('Cancel').click();
    expect(filesIn('backup')).toHaveLength(12);

    await button('Settle all…').click();
    const dialog = app.page.getByRole('dialog');
    await dialog.getByRole('listitem').filter({ hasText: 'trip' }).getByText('loses 1 of 12 photos').waitFor();
    await dialog.getByRole('listitem').filter({ hasText: 'loses 11 of 12' }).getByText('Keep as an album').click();
    await dialog.getByRole('button', { name: 'Move to trash' }).dblclick({ delay: 60 });
    await sees('Moved 12 photos to the trash');
    await sees('No duplicates');
    expect(filesIn('backup')).toEqual(['old 12.jpg']);
    expect(filesIn('trip')).toHaveLength(11);
    expect(readdirSync(join(dataHome(), 'Trash/files'))).toHaveLength(12);
    expect(await app.call('albums.list', {})).toMatchObject([{ name: 'backup', photos: 12 }]);
  });

  test('the larger copy is kept, and gets the tags of the other', async () => {
    await writePhoto(at('edits/large.jpg'), { seed: 50, width: 600, height: 400 });
    await sharp(at('edits/large.jpg')).resize(300).toFile(at('edits/web.jpg'));
    await review(1);
    await app.call('tags.add', { ids: [await idOf('edits/web.jpg')], tag: 'Printed' });
    await card('web.jpg').getByRole('img', { name: 'Printed' }).waitFor();
    expect(await card('large.jpg').locator('[data-stress=best]').first().textContent()).toBe('600 × 400');
    await button('Move 1 to trash').click();
    await sees('No duplicates');
    expect(filesIn('edits')).toEqual(['large.jpg']);
    expect(await detailsOf('edits/large.jpg')).toMatchObject({ tags: [{ path: 'Printed' }] });
  });

  test('a copy with another figure starts as kept, and says why', async () => {
    writeFile(at('march.png'), await drawStatement('1288').png().toBuffer());
    await drawStatement('1286', { width: 798 }).toFile(at('april.jpg'));
    await review(1);
    await card('april.jpg').getByText('Differs').waitFor();
    for (const name of ['march.png', 'april.jpg']) await keeps(name).toBe(true);
    expect(await button('Move to trash').isDisabled()).toBe(true);
    await expectNoFaults(app.page);
  });

  test('no similar shot is marked unasked, and those that are kept do not return', async () => {
    for (const frame of [1, 2, 3])
      await writePhoto(at(`burst/frame ${frame}.jpg`), { seed: 60, takenAt: `2024-07-01T12:00:0${frame}` });
    await review(1);
    for (const frame of [1, 2, 3]) await keeps(`frame ${frame}.jpg`).toBe(true);
    expect(await button('Move to trash').isDisabled()).toBe(true);
    await card('frame 2.jpg').locator('label').click();
    await button('Move 1 to trash').click();
    await sees('No duplicates');
    expect(filesIn('burst')).toEqual(['frame 1.jpg', 'frame 3.jpg']);
    await expectNoFaults(app.page);
  });

  test('offers the next kind once one is settled', async () => {
    await writePhoto(at('large.jpg'), { seed: 50, width: 600, height: 400 });
    await sharp(at('large.jpg')).resize(300).toFile(at('web.jpg'));
    await reviewIdentical(1);
    await button('Move 1 to trash').click();
    await sees('No identical files');
    await expect.poll(() => app.page.locator('main :focus').count()).toBe(1);
    await button('Review copies').click();
    await keeps('web.jpg').toBe(false);
  });

  test('a similar photo opens from the details panel, and the group has the keys again afterwards', async () => {
    await reviewIdentical(2);
    await app.page.keyboard.press('i');
    await app.page.getByRole('complementary').getByRole('button', { name: '1.jpg', exact: true }).click();
    await app.page.getByRole('main', { name: 'Viewer' }).getByText('1.jpg').first().waitFor();
    await press(app.page, 'Escape');
    await app.page.getByRole('complementary').getByRole('heading', { name: '2.jpg', exact: true }).waitFor();
    await press(app.page, '3');
    await expect.poll(async () => (await detailsOf('trip/2.jpg')).rating).toBe(3);
    expect((await detailsOf('trip/1.jpg')).rating).toBe(0);
  });
});
