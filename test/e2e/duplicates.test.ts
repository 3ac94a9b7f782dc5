import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import { writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();

// Only on Linux can the system trash be pointed at a temporary folder.
describe.runIf(process.platform === 'linux')('one review, from first group to last', () => {
  const { folder, outside } = temporaryFolders();
  const at = (name: string) => join(folder, name);
  const filesIn = (name: string) => readdirSync(at(name)).sort();
  let app: App;

  const button = (name: string | RegExp) => app.page.getByRole('button', { name });
  const card = (name: string) => app.page.getByRole('listitem', { name, exact: true });
  const keeps = (name: string) =>
    expect.poll(() => app.page.getByRole('checkbox', { name: `Keep ${name}` }).isChecked());
  const sees = (text: string) => app.page.getByText(text).first().waitFor();
  const idOf = async (name: string) => (await app.call('photos.find', { paths: [at(name)] }))[0]!;

  beforeAll(async () => {
    mkdirSync(at('backup'), { recursive: true });
    for (let day = 1; day <= 25; day++) {
      const takenAt = `2024-06-${String(day).padStart(2, '0')}T12:00:00`;
      copyFileSync(await writePhoto(at(`trip/${day}.jpg`), { seed: day, takenAt }), at(`backup/old ${day}.jpg`));
    }
    await writePhoto(at('edits/large.jpg'), { seed: 50, width: 600, height: 400 });
    await sharp(at('edits/large.jpg')).resize(300).toFile(at('edits/web.jpg'));
    for (const frame of [1, 2, 3])
      await writePhoto(at(`burst/frame ${frame}.jpg`), { seed: 60, takenAt: `2024-07-01T12:00:0${frame}` });
    app = await openApp({ folders: [at('')], env: { XDG_DATA_HOME: outside } });
    await app.page.getByText('Duplicates').click();
    await sees('1 of 25');
  });
  afterAll(() => app?.close());

  test('shows the newest group side by side, with what differs stressed, and passes axe in both themes', async () => {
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
    await button('Keep both').click();
    await card('24.jpg').waitFor();
    await button('Undo').click();
    await card('25.jpg').waitFor();
    await app.page.keyboard.press('k');
    await sees('1 of 24');
    expect(filesIn('backup')).toHaveLength(25);
  });

  test('the keyboard moves, chooses, views and trashes', async () => {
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
    await sees('23 of 23');
    expect(filesIn('trip')).not.toContain('2.jpg');
    expect(filesIn('backup')).toHaveLength(25);
  });

  test('settles all identical files, but only once confirmed', async () => {
    await button('Only this: old 1.jpg').click();
    await button('Settle all…').click();
    await sees('Move 23 identical files to the trash?');
    await expectNoFaults(app.page);
    await button('Cancel').click();
    expect(filesIn('backup')).toHaveLength(25);

    await button('Settle all…').click();
    await app.page.getByRole('dialog').getByRole('button', { name: 'Move to trash' }).click();
    await sees('Moved 23 photos to the trash');
    await sees('No identical files');
    expect(filesIn('backup')).toEqual(['old 1.jpg', 'old 2.jpg', 'old 25.jpg']);
    expect(filesIn('trip')).toHaveLength(23);
    expect(readdirSync(join(outside, 'Trash/files'))).toHaveLength(24);
  });

  test('the larger copy is kept, and gets the tags of the other', async () => {
    await app.call('tags.add', { ids: [await idOf('edits/web.jpg')], tag: 'Printed' });
    await button('Review copies').click();
    await card('web.jpg').getByRole('img', { name: 'Printed' }).waitFor();
    expect(await card('large.jpg').locator('[data-stress=best]').first().textContent()).toBe('600 × 400');
    await button('Move 1 to trash').click();
    await sees('No copies');
    expect(filesIn('edits')).toEqual(['large.jpg']);
    expect(await app.call('photos.details', { ids: [await idOf('edits/large.jpg')] })).toMatchObject([
      { tags: [{ path: 'Printed' }] },
    ]);
  });

  test('no similar shot is marked unasked, and those that are kept do not return', async () => {
    await button('Review similar shots').click();
    for (const frame of [1, 2, 3]) await keeps(`frame ${frame}.jpg`).toBe(true);
    expect(await button('Move to trash').isDisabled()).toBe(true);
    await card('frame 2.jpg').locator('label').click();
    await button('Move 1 to trash').click();
    await sees('No duplicates');
    expect(filesIn('burst')).toEqual(['frame 1.jpg', 'frame 3.jpg']);
    await expectNoFaults(app.page);
  });
});
