// Ordinary accidents, after which a command must still end, and with the right answer.
import { existsSync, readFileSync, renameSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import sharp from 'sharp';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openEngine } from '../../src/main/engine/engine.ts';
import { Scheduler } from '../../src/main/indexing/stages/scheduler.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { temporaryLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';

async function twoPhotos(options = {}) {
  const library = temporaryLibrary(options);
  await library.write('a.jpg', { seed: 1 });
  await library.write('trip/b.jpg', { seed: 2 });
  await library.index();
  return library;
}

function commandBeside({ libraryFolder }) {
  const command = openEngine({ libraryFolder, mode: 'once' });
  onTestFinished(() => command.close());
  return command;
}

function inDatabase(path, work) {
  const connection = new Sqlite(path);
  try {
    return work(connection);
  } finally {
    connection.close();
  }
}

function forgetDescriptors({ libraryFolder }, key) {
  inDatabase(libraryPathsIn(libraryFolder).derived, (derived) => {
    const tables = derived.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB '*_v[0-9]*'");
    for (const name of tables.pluck().all()) {
      if (!name.startsWith('content')) derived.prepare(`DELETE FROM ${name} WHERE key = ?`).run(key);
    }
  });
}

test('a watched folder that is unplugged can be named again, also through a link', async () => {
  const library = await twoPhotos();
  const link = join(library.base, 'link');
  const id = await library.id('a.jpg');
  symlinkSync(library.base, link, 'junction');
  renameSync(library.photos, join(library.base, 'away'));
  for (const path of [library.photos, library.at('trip'), join(link, 'photos')])
    await library.call('folders.add', { path });
  expect(await library.index()).toMatchObject({ photos: 2, offline: 2 });
  expect(await library.call('folders.list', {})).toHaveLength(1);
  expect(await library.call('photos.find', { paths: [join(link, 'photos/a.jpg')] })).toEqual([id]);
  await expect(library.call('folders.add', { path: library.at('typo') })).rejects.toThrow(/does not exist/);
});

test('a thumbnail cut to nothing is made again when a descriptor needs it', async () => {
  const library = await twoPhotos();
  const { thumbnail, pictureKey } = (await library.list())['a.jpg'];
  const whole = readFileSync(thumbnail);
  await library.reopen(() => {
    truncateSync(thumbnail);
    forgetDescriptors(library, pictureKey);
  });
  expect(await library.index()).toMatchObject({ photos: 2, pending: 0, notices: [] });
  expect(readFileSync(thumbnail)).toEqual(whole);
});

test('a command does not wait for ever on an app that is paused', async () => {
  const library = await twoPhotos({ mode: 'watch' });
  await library.call('index.pause', { stage: 'photos', paused: true });
  await library.write('c.jpg', { seed: 3 });
  expect(await commandBeside(library).call('index.run', {})).toMatchObject({ photos: 3, pending: 0 });
});

test('a command does not wait for ever on a photo that the app cannot describe', async () => {
  const library = await twoPhotos();
  const { thumbnail, pictureKey } = (await library.list())['a.jpg'];
  const unplugAndLose = () => {
    renameSync(library.photos, join(library.base, 'away'));
    rmSync(thumbnail);
    forgetDescriptors(library, pictureKey);
  };
  await library.reopen(unplugAndLose, { mode: 'watch' });
  await library.index();
  expect(await commandBeside(library).call('index.run', {})).toMatchObject({ photos: 2, offline: 2 });
});

test('a sidecar that could not be written is written by a later run', async () => {
  const library = await twoPhotos();
  const sidecar = library.at('a.jpg.xmp');
  writeFile(sidecar, '<broken');
  await library.call('settings.set', { writeSidecars: true });
  await library.call('tags.add', { ids: [await library.id('a.jpg')], tag: 'Kept' });
  await library.reopen(() => rmSync(sidecar));
  await library.index();
  await library.reopen();
  expect(readFileSync(sidecar, 'utf8')).toMatch(/Kept/);
});

test('a database cut to nothing is offered its backup, which restores with sidecars still to write', async () => {
  const library = await twoPhotos();
  const { database, backups } = libraryPathsIn(library.libraryFolder);
  await library.call('settings.set', { writeSidecars: true });
  renameSync(library.photos, join(library.base, 'away'));
  await library.index();
  await library.call('tags.add', { ids: [await library.id('a.jpg')], tag: 'Kept' });
  await library.reopen(() => {
    expect(existsSync(backups)).toBe(true);
    truncateSync(database);
  });
  const backup = (await library.call('recovery.get', {}))!.backup!;
  await library.call('backups.restore', { name: backup.name });
  expect((await library.list())['a.jpg'].tags).toMatchObject([{ path: 'Kept' }]);
});

test('the viewer gets an ordinary JPEG without a worker, and a CMYK one only through a worker', async () => {
  const library = await twoPhotos();
  await sharp(library.at('a.jpg')).toColourspace('cmyk').toFile(library.at('print.jpg'));
  await library.index();
  const full = async (name) => library.engine.picture('full', String(await library.id(name)));
  expect((await full('print.jpg')).path).not.toBe(library.at('print.jpg'));
  await library.reopen(undefined, { nodePath: join(library.base, 'no-node') });
  expect(await full('a.jpg')).toEqual({ path: library.at('a.jpg'), mimeType: 'image/jpeg' });
});

test('a database that fails under background work stops that work, and not the process', async () => {
  const library = await twoPhotos({ mode: 'watch' });
  const rename = (from, to) =>
    inDatabase(libraryPathsIn(library.libraryFolder).database, (db) => db.exec(`ALTER TABLE ${from} RENAME TO ${to}`));
  library.engine.onEvent(() => {});
  // The status cannot be read while the table is away, so the halt is seen where it happens.
  const halted = vi.spyOn(Scheduler.prototype, 'stop');
  onTestFinished(() => halted.mockRestore());
  rename('revisions', 'hidden');
  await expect.poll(() => halted).toHaveBeenCalled();
  rename('hidden', 'revisions');
  expect((await library.call('status', {})).notices).toEqual([expect.stringMatching(/Indexing has stopped/)]);
  expect(await library.index()).toMatchObject({ photos: 2, notices: [] });
});
