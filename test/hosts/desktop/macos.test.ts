// The stand-in as on macOS, where the editing keys work only by way of the application menu.
import { expect, test } from 'vitest';
import { commands } from '../../../src/shared/commands.ts';
import { makeLibrary } from '../../support/library.ts';
import { startStandInApp } from './standInApp.ts';

const library = makeLibrary();
await library.write('harbour.jpg');
const { desk, page, photo, bridge, clickMenu, menuItems, readClipboard } = await startStandInApp('darwin', library, [
  library.photos,
]);

test('the menu holds every command, and binds no key that is needed for typing', () => {
  const ours = menuItems().filter(({ id }) => id);
  expect(ours.map(({ id }) => id).sort()).toEqual(Object.keys(commands).sort());
  expect(ours.filter(({ accelerator }) => accelerator && !accelerator.includes('CmdOrCtrl'))).toEqual([]);
});

test('⌘C copies selected text, and the photo only where there is none', async () => {
  await photo('harbour.jpg').click();
  await page.keyboard.press('Meta+c');
  await expect.poll(readClipboard).toBe('image/png 240 × 160');

  await page.keyboard.press('i');
  await page.getByRole('complementary', { name: 'Details' }).getByText('harbour.jpg', { exact: true }).selectText();
  await page.keyboard.press('Meta+c');
  await expect.poll(readClipboard).toBe('harbour.jpg');
});

test('⌘A, ⌘X and ⌘V edit a text field', async () => {
  const field = page.getByRole('searchbox');
  await field.fill('harb');
  await page.keyboard.press('Meta+a');
  await expect.poll(() => page.evaluate(() => String(getSelection()))).toBe('harb');
  await page.keyboard.press('Meta+x');
  await expect.poll(() => field.inputValue()).toBe('');
  await page.keyboard.press('Meta+v');
  await expect.poll(() => field.inputValue()).toBe('harb');
});

test('where no app opens a photo, that is said', async () => {
  desk.openFailure = 'Failed to open path';
  expect(await bridge('openWithDefaultApp', await library.id('harbour.jpg'))).toMatchObject({
    error: { message: 'No app could open this photo: Failed to open path' },
  });
});

test('the menu opens About, with the third-party notices', async () => {
  clickMenu('about');
  const about = page.getByRole('dialog', { name: 'About Tessera' });
  await about.getByText(/^LibRaw /).click();
  expect(await about.locator('pre').textContent()).toContain('Source: https://github.com/LibRaw/LibRaw');
});
