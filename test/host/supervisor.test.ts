import type { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { superviseEngine } from '../../src/main/host/supervisor.ts';
import type { EngineEvent } from '../../src/shared/contract/index.ts';
import { temporaryLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';

test('an engine that dies fails its calls, comes back with every edit, and goes on indexing', async () => {
  const library = temporaryLibrary();
  await library.write('a.jpg');
  const threads: Worker[] = [];
  const onThread = (thread: Worker) => threads.push(thread);
  process.on('worker', onThread);
  const engine = superviseEngine({ libraryFolder: library.libraryFolder });
  onTestFinished(async () => {
    process.off('worker', onThread);
    await engine.close();
  });
  const events: EngineEvent[] = [];
  engine.onEvent((event) => events.push(event));
  await engine.call('folders.add', { path: library.photos });
  await engine.call('index.run', { features: 'classic' });
  const id = await library.id('a.jpg');
  await engine.call('photos.rate', { ids: [id], rating: 3 });

  // With its stage paused, this call can only end with the engine.
  await engine.call('index.pause', { stage: 'photos', paused: true });
  await library.write('b.jpg', { seed: 2 });
  const pending = engine.call('index.run', {}).catch((error) => error);
  await engine.call('status', {});
  await threads[0].terminate();

  expect(await pending).toMatchObject({ code: 'engine-stopped', message: expect.stringContaining('Try again') });
  expect(await engine.call('photos.get', { ids: [id] })).toMatchObject([{ rating: 3 }]);
  expect(events).toContainEqual({ type: 'notice', message: expect.stringContaining('was restarted') });
  await expect.poll(async () => (await engine.call('status', {})).photos).toBe(2);
  expect(threads).toHaveLength(2);
});

test('a library that cannot be opened is reported with its reason', async () => {
  const engine = superviseEngine({ libraryFolder: writeFile(temporaryLibrary().at('file'), '') });
  await expect(engine.opened).rejects.toMatchObject({
    code: 'invalid-input',
    message: expect.stringContaining('not a folder'),
  });
  await engine.close();
});
