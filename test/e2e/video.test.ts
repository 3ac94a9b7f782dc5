import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import { FRAME_RATE, numberOf, writeVideo } from '../support/videos.ts';

const openApp = setUpBrowser();
const folder = mkdtempSync(join(tmpdir(), 'tessera-'));
afterAll(() => rmSync(folder, { recursive: true }));
const SECONDS = 24;
const patiently = { timeout: 20_000, interval: 20 };
let app: App;

beforeAll(async () => {
  await writeVideo(join(folder, 'h264.mp4'), { sound: 'aac', seconds: SECONDS });
  await writeVideo(join(folder, 'hevc.mov'), { codec: 'libx265', sound: 'aac', seconds: SECONDS });
  app = await openApp({ folders: [folder] });
});

const read = <Name extends keyof HTMLVideoElement>(name: Name) =>
  app.page.locator('video').evaluate((video, key) => video[key], name as string) as Promise<HTMLVideoElement[Name]>;

/** The number on the frame that is on show. */
async function shownNumber(): Promise<number> {
  const [width, height] = [160, 96];
  const rgba = await app.page.locator('video').evaluate(
    (video: HTMLVideoElement, size) => {
      const context = new OffscreenCanvas(size.width, size.height).getContext('2d')!;
      context.drawImage(video, 0, 0, size.width, size.height);
      return [...context.getImageData(0, 0, size.width, size.height / 8).data];
    },
    { width, height },
  );
  return numberOf({ width, height, rgb: Uint8Array.from(rgba.filter((_, at) => at % 4 < 3)) });
}

test.for(['h264.mp4', 'hevc.mov'])('%s previews muted, then plays with sound, seeks and steps', async (name) => {
  const { page } = app;
  const tile = page.getByRole('option', { name });
  expect(await tile.getAttribute('aria-description')).toBe('video of 0:24');
  await tile.hover();
  await expect.poll(shownNumber, patiently).toBeGreaterThan(0);
  expect(await read('muted')).toBe(true);

  await tile.dblclick();
  await page.getByRole('button', { name: 'Pause', exact: true }).waitFor();
  await tile.locator('video').waitFor({ state: 'detached' });
  await expect.poll(shownNumber, patiently).toBeGreaterThan(2);
  expect(await read('muted')).toBe(false);
  expect(await read('webkitAudioDecodedByteCount' as never)).toBeGreaterThan(0);
  const playsAsItIs = await page.evaluate(
    (codec) => document.createElement('video').canPlayType(`video/mp4; codecs="${codec}"`) !== '',
    name === 'h264.mp4' ? 'avc1.64000a' : 'hvc1.1.6.L30.B0',
  );
  expect((await read('currentSrc')).startsWith('blob:')).toBe(!playsAsItIs);

  await page.keyboard.press('Space');
  for (let step = 0; step < 10; step++) await page.keyboard.press('ArrowDown');
  await page.getByRole('button', { name: 'Unmute' }).click();
  await expect.poll(() => read('volume')).toBe(1);

  const position = page.getByRole('slider', { name: 'Position' });
  // Beyond what has been converted ahead, and at the end of a segment.
  await position.fill('509');
  await expect.poll(shownNumber, patiently).toBe(509);
  for (const [key, number] of [
    ['.', 510],
    ['.', 511],
    [',', 510],
    ['Shift+ArrowLeft', 510 - 5 * FRAME_RATE],
  ] as const) {
    await page.keyboard.press(key);
    await expect.poll(shownNumber, patiently).toBe(number);
  }
  await page.keyboard.press('Shift+M');
  await expect.poll(() => read('muted')).toBe(true);
  await page.getByRole('button', { name: 'Unmute' }).click();

  await position.fill(String(SECONDS * FRAME_RATE - 8));
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expect.poll(() => read('ended'), patiently).toBe(true);
  await page.keyboard.press('Escape');
  await page.getByRole('main', { name: 'Viewer' }).waitFor({ state: 'detached' });
});
