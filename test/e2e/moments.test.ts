import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { setUpBrowser } from '../support/browser.ts';
import { writePhoto } from '../support/pictures.ts';
import { writeVideo } from '../support/videos.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();
const SIZE = { width: 240, height: 144 };

test('a photo finds its moment in a film, which opens there, and a paused frame searches and is saved', async () => {
  await writeVideo(join(folder, 'film.mp4'), { ...SIZE, seconds: 8, scene: (seconds) => seconds >> 1 });
  for (let seed = 0; seed < 8; seed++) await writePhoto(join(folder, `${seed}.jpg`), { seed, ...SIZE });
  const { page } = await openApp({ folders: [folder] });
  const firstResult = page.getByRole('listbox', { name: 'Results' }).getByRole('option').first();

  await page.getByText('8 photos and 1 video').first().waitFor();
  await page.getByRole('option', { name: '2.jpg' }).click();
  await page.keyboard.press('s');
  await expect.poll(() => firstResult.getAttribute('aria-description')).toMatch(/^video of 0:08, matches at 0:0[45]$/);
  await firstResult.dblclick();
  const position = page.getByRole('slider', { name: 'Position' });
  await expect.poll(() => position.getAttribute('aria-valuetext')).toMatch(/^0:0[45] of/);
  await page.getByRole('button', { name: 'Play', exact: true }).waitFor();

  await page.mouse.click(640, 400);
  await page.getByRole('button', { name: 'Pause', exact: true }).waitFor();
  await page.mouse.click(640, 400);
  await page.getByRole('button', { name: 'Play', exact: true }).waitFor();

  await position.fill('175');
  await page.getByRole('button', { name: 'Save this frame as a photo' }).dblclick();
  await page.getByText('Saved beside the video as film 0m07s.jpg').waitFor();
  expect(existsSync(join(folder, 'film 0m07s.jpg'))).toBe(true);
  await position.blur();
  await page.keyboard.press('s');
  const film = page.getByRole('listbox', { name: 'Results' }).getByRole('option', { name: 'film.mp4' });
  await expect.poll(() => film.getAttribute('aria-description')).toMatch(/matches at 0:0[67]$/);
  expect(existsSync(join(folder, 'film 0m07s (2).jpg'))).toBe(false);

  await page.getByRole('button', { name: 'Search by photo' }).click();
  await page.getByRole('menuitem', { name: 'Paint or compose on a canvas' }).click();
  await page.getByRole('button', { name: 'Canvas', exact: true }).click();
  await film.dragTo(page.locator('[data-tool]'));
  const cutFrom = page.getByRole('dialog', { name: 'Choose the part' }).getByRole('img');
  await expect.poll(() => cutFrom.getAttribute('src')).toContain('/example/');
});
