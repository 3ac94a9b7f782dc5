import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import { googleStill, movieBytes, writeMovie, writeStill } from '../support/livePhotos.ts';
import { writeFile } from '../support/pictures.ts';
import { expectShown, grid, press, viewer } from './browsing.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();
let app: App;

beforeAll(async () => {
  await writeStill(join(folder, 'apple.jpg'));
  await writeMovie(join(folder, 'apple.mov'), { seconds: 0.8 });
  const movie = await movieBytes(join(folder, 'movie.mp4'), { codec: 'libx265', seconds: 0.8 });
  writeFile(join(folder, 'google.jpg'), Buffer.concat([await googleStill(movie.length, 2, 2), movie]));
  app = await openApp({ folders: [folder] });
  await app.page.evaluate(() => {
    const note = ({ type, target }: Event) => {
      document.body.dataset[type] = (target as HTMLVideoElement).muted ? 'muted' : 'aloud';
    };
    for (const type of ['playing', 'ended']) addEventListener(type, note, { capture: true });
  });
});

/** Waits for a movie's next event of this type, and tells whether it had sound. */
async function after(type: string, act: () => Promise<unknown>) {
  await app.page.evaluate((name) => delete document.body.dataset[name], type);
  await act();
  return app.page.locator(`body[data-${type}]`).getAttribute(`data-${type}`);
}

test.for(['apple.jpg', 'google.jpg'])('%s plays on hover, on its badge, by key and while held', async (name) => {
  const { page } = app;
  await expectShown(page, ['google.jpg', 'apple.jpg']);
  const tile = grid(page).getByRole('option', { name });
  expect(await tile.getAttribute('aria-description')).toBe('Live Photo');
  expect(await after('playing', () => tile.hover())).toBe('muted');

  await tile.dblclick();
  const movie = viewer(page).locator('video');
  expect(await after('playing', () => page.getByRole('button', { name: 'Play Live Photo' }).hover())).toBe('muted');
  await page.mouse.move(640, 400);
  await movie.waitFor({ state: 'detached' });

  expect(await after('ended', () => press(page, 'Shift+L'))).toBe('aloud');
  await movie.waitFor({ state: 'detached' });

  expect(await after('playing', () => page.mouse.down())).toBe('aloud');
  await page.mouse.up();
  await movie.waitFor({ state: 'detached' });
  await press(page, 'Escape');
  await page.mouse.move(0, 0);
});
