import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { EngineEvent } from '../../src/shared/contract/index.ts';
import { temporaryLibrary } from '../support/library.ts';
import { expectSound, FULL, mountDisk, runVictim, writeMany } from './support.ts';

const BURST = FULL ? 10_000 : 600;

test(`${BURST} files that arrive in a burst are each indexed once`, { timeout: 600_000 }, async () => {
  const library = temporaryLibrary({ mode: 'watch' });
  await library.write('first.jpg');
  await library.index();
  for (let first = 0; first < BURST; first += 100) {
    writeMany(library.photos, 100, first);
    await new Promise(setImmediate);
  }
  await expect
    .poll(() => library.call('status', {}), { timeout: 500_000 })
    .toMatchObject({ photos: BURST + 1, pending: 0, problems: 0 });
  expectSound(library.libraryFolder);
});

test('the app and the command line write at once, and the app shows what the other changed', async () => {
  const library = temporaryLibrary({ mode: 'watch' });
  writeMany(library.photos, 10);
  await library.index();
  const { ids } = await library.call('photos.layout', {});
  const more = join(library.base, 'more');
  writeMany(more, 30, 100);

  let othersDone = false;
  const others = Promise.all([
    runVictim(['tag', library.libraryFolder, 'Command line', '50']),
    runVictim(['index', library.libraryFolder, more]),
  ]).finally(() => {
    othersDone = true;
  });
  let made = 0;
  while (!othersDone) {
    await library.call('tags.add', { ids, tag: `App/${made++}` });
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  await others;
  expect(await library.call('status', {})).toMatchObject({ photos: 40, pending: 0 });
  expect((await library.call('tags.list', {})).map(({ children }) => children.length)).toEqual([made, 50]);

  const events: EngineEvent[] = [];
  library.engine.onEvent((event) => events.push(event));
  await runVictim(['tag', library.libraryFolder, 'Later', '1']);
  await expect.poll(() => events).toContainEqual({ type: 'changed', topics: ['marks'] });
  expectSound(library.libraryFolder);
});

test('a full disk stops work with advice, loses nothing, and all goes on once there is room', async (context) => {
  const disk = mountDisk(context);
  const library = temporaryLibrary({ libraryFolder: disk });
  writeMany(library.photos, 5);
  await library.index();
  const { ids } = await library.call('photos.layout', {});
  await library.call('tags.add', { ids, tag: 'Before' });

  expect(() => writeFileSync(join(disk, 'ballast'), Buffer.alloc(13e6))).toThrow(/ENOSPC/);
  writeMany(library.photos, 20, 5);
  const isFull = { code: 'disk-full', message: expect.stringMatching(/Free some space/) };
  await expect(library.index()).rejects.toMatchObject(isFull);
  await expect(library.call('tags.add', { ids, tag: 'Refused' })).rejects.toMatchObject(isFull);
  expect(await library.names()).toHaveLength(5);

  rmSync(join(disk, 'ballast'));
  expect(await library.index()).toMatchObject({ photos: 25, problems: 0, notices: [] });
  expect(await library.call('tags.list', {})).toMatchObject([{ name: 'Before', photos: 5 }]);
  expectSound(disk);
});
