import type { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { superviseEngine } from '../../src/main/hosts/common/supervisor.ts';
import { startServer } from '../../src/main/hosts/server/server.ts';
import { collectErrors, launchChromium } from '../support/chromium.ts';
import { temporaryLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';

test('an engine that dies under an open window comes back with every edit, and goes on indexing', async () => {
  const library = temporaryLibrary();
  await library.write('a.jpg');
  await library.index('classic');
  const threads: Worker[] = [];
  const onThread = (thread: Worker) => threads.push(thread);
  process.on('worker', onThread);
  const engine = superviseEngine({ libraryFolder: library.libraryFolder });
  const [server, browser] = await Promise.all([startServer(engine, 0), launchChromium()]);
  onTestFinished(async () => {
    process.off('worker', onThread);
    await browser.close();
    server.close();
    await engine.close();
  });
  const page = await browser.newPage();
  const errors = collectErrors(page);
  await page.goto(server.url);
  await page.getByRole('option', { name: 'a.jpg' }).click();
  await page.keyboard.press('3');
  await expect.poll(async () => (await library.list())['a.jpg'].rating).toBe(3);

  // With its stage paused, this call can only end with the engine.
  await engine.call('index.pause', { stage: 'photos', paused: true });
  await library.write('b.jpg', { seed: 2 });
  const pending = engine.call('index.run', {}).catch((error) => error);
  await engine.call('status', {});
  await threads[0].terminate();

  expect(await pending).toMatchObject({ code: 'engine-stopped', message: expect.stringContaining('Try again') });
  await page.getByText(/was restarted/).waitFor();
  await page.getByRole('option', { name: 'b.jpg' }).click();
  await page.keyboard.press('5');
  await expect.poll(() => library.list()).toMatchObject({ 'a.jpg': { rating: 3 }, 'b.jpg': { rating: 5 } });
  expect(threads).toHaveLength(2);
  expect(errors).toEqual([]);
});

test('a library that cannot be opened is reported with its reason', async () => {
  const engine = superviseEngine({ libraryFolder: writeFile(temporaryLibrary().at('file'), '') });
  await expect(engine.opened).rejects.toMatchObject({
    code: 'invalid-input',
    message: expect.stringContaining('not a folder'),
  });
  await engine.close();
});
