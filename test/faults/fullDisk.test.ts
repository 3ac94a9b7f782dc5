import { appendFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { temporaryLibrary } from '../support/library.ts';
import { mountDisk } from './support.ts';

/** Returns a function that makes room again. */
function fill(disk: string) {
  expect(() => writeFileSync(join(disk, 'ballast'), Buffer.alloc(13e6))).toThrow(/ENOSPC/);
  return () => rmSync(join(disk, 'ballast'));
}

test('every command says that the disk is full, also where the library cannot be opened', async (context) => {
  const library = temporaryLibrary();
  const disk = mountDisk(context);
  const photo = await library.write('a.jpg');
  const run = (folder, ...args) => runCli(['--library', join(disk, folder), ...args]);
  await run('library', 'index', library.photos, '--features', 'classic');

  const makeRoom = fill(disk);
  const isFull = { code: 1, stderr: 'tessera: The disk is full. Free some space, then try again.\n' };
  expect(await run('library', 'rate', '3', photo)).toMatchObject(isFull);
  expect(await run('library', 'backup', 'make')).toMatchObject(isFull);
  expect(await run('new', 'status')).toMatchObject(isFull);

  makeRoom();
  expect(await run('library', 'rate', '3', photo)).toMatchObject({ code: 0, stderr: '' });
  expect(await run('new', 'status')).toMatchObject({ code: 0, stderr: '' });
});

test('a backup that finds the disk full says so, and leaves the others as they were', async (context) => {
  const disk = mountDisk(context);
  const library = temporaryLibrary({ libraryFolder: disk });
  const backups = await library.call('backups.make', {});
  fill(disk);
  await expect(library.call('backups.make', {})).rejects.toMatchObject({ code: 'disk-full' });
  expect(readdirSync(join(disk, 'backups'))).toEqual([backups[0].name]);
});

test('an export to a full disk says so, and leaves nothing in the way of the next', async (context) => {
  const library = temporaryLibrary();
  const folder = mountDisk(context);
  appendFileSync(await library.write('a.jpg'), Buffer.alloc(100_000));
  await library.index('classic');
  const ids = [await library.id('a.jpg')];
  const path = join(folder, 'marks.json');

  const makeRoom = fill(folder);
  await expect(library.call('data.export', { path })).rejects.toMatchObject({
    code: 'disk-full',
    message: `${path} was not written. The disk is full.`,
  });
  for (const longSide of [undefined, 100]) {
    const { failures } = await library.call('files.export', { ids, folder, longSide });
    expect(failures).toMatchObject([{ reason: 'The disk is full.' }]);
  }
  expect(readdirSync(folder)).toEqual(['ballast']);

  makeRoom();
  await library.call('data.export', { path });
  await library.call('files.export', { ids, folder });
  expect(readdirSync(folder).sort()).toEqual(['a.jpg', 'marks.json']);
});

test('photos can be trashed while the library’s disk is full', async (context) => {
  const disk = mountDisk(context);
  const library = temporaryLibrary({ libraryFolder: disk });
  for (const seed of [1, 2]) await library.write(`${seed}.jpg`, { seed });
  await library.index('classic');
  const { ids } = await library.call('photos.layout', {});

  const makeRoom = fill(disk);
  expect(await library.call('files.trash', { ids })).toEqual({ trashed: 2, failures: [] });
  makeRoom();
  await library.index('classic');
  expect(await library.names()).toEqual([]);
});
