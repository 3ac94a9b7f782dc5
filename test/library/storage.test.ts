import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { openEngine } from '../../src/main/engine/engine.ts';
import { backUp, DAY_MS, listBackups } from '../../src/main/library/backups.ts';
import { Db } from '../../src/main/library/db.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { migrations } from '../../src/main/library/migrations/index.ts';
import { openDatabase } from '../../src/main/library/open.ts';
import { forgetExpired } from '../../src/main/modules/backups/retention.ts';
import { temporaryLibrary } from '../support/library.ts';

async function closedLibrary() {
  const library = temporaryLibrary();
  await library.write('a.jpg');
  await library.index();
  await library.call('tags.add', { ids: [await library.id('a.jpg')], tag: 'Precious' });
  await library.engine.close();
  return { library, libraryPaths: libraryPathsIn(library.libraryFolder) };
}

function overwrite(path, start, length) {
  const file = openSync(path, 'r+');
  writeSync(file, Buffer.alloc(length, 0x55), 0, length, start);
  closeSync(file);
}

test('a migration is preceded by a backup, and a failing one changes nothing', async () => {
  const { library, libraryPaths } = await closedLibrary();
  const failing = [...migrations, 'DELETE FROM photo_tags; SELECT no_such_function()'];
  expect(() => openDatabase(libraryPaths, failing)).toThrow(/no_such_function/);
  expect(listBackups(libraryPaths)[0].name).toMatch(`format-${migrations.length}`);
  await library.reopen();
  expect(await library.names({ text: 'precious' })).toEqual(['a.jpg']);
});

test('a library from a newer version is refused by name and left untouched', async () => {
  const { library, libraryPaths } = await closedLibrary();
  openDatabase(libraryPaths, [...migrations, 'CREATE TABLE future (id)']).connection.close();
  const bytes = readFileSync(libraryPaths.database);
  expect(() => openEngine({ libraryFolder: library.libraryFolder, mode: 'once' })).toThrow(
    /library.sqlite was written by a newer Tessera/,
  );
  expect(readFileSync(libraryPaths.database).equals(bytes)).toBe(true);
});

test.for([
  ['header', 0],
  ['middle', 60_000],
])('a database damaged in its %s is set aside whole, and the last backup is offered', async ([, start]) => {
  const { library, libraryPaths } = await closedLibrary();
  overwrite(libraryPaths.database, start, 30_000);
  const damaged = readFileSync(libraryPaths.database);

  await library.reopen();
  await library.index();
  await library.reopen();
  const { recovery } = await library.call('status', {});
  expect(readFileSync(recovery!.setAsideAs).equals(damaged)).toBe(true);
  await library.call('backups.restore', { name: recovery!.backup!.name });
  expect(await library.index()).toMatchObject({ photos: 1, recovery: null });
  expect(await library.names({ text: 'precious' })).toEqual(['a.jpg']);
});

test('an export that meets damage says so, and has the next start check the database', async () => {
  const { library, libraryPaths } = await closedLibrary();
  const db = new Db(new Sqlite(libraryPaths.database));
  const pageBytes = db.count('SELECT page_size FROM pragma_page_size');
  const pages = db.values<number>("SELECT rootpage FROM sqlite_schema WHERE tbl_name = 'albums' AND rootpage");
  db.connection.close();
  await library.reopen();
  for (const page of pages) overwrite(libraryPaths.database, (page - 1) * pageBytes, pageBytes);

  const exporting = library.call('data.export', { path: join(library.base, 'marks.json') });
  await expect(exporting).rejects.toMatchObject({ code: 'damaged-library' });
  expect(readdirSync(library.base).sort()).toEqual(['library', 'photos', 'trash']);
  expect(existsSync(libraryPaths.suspect)).toBe(true);
});

test('damaged descriptors are made again without troubling the user', async () => {
  const { library, libraryPaths } = await closedLibrary();
  await library.reopen(() => overwrite(libraryPaths.derived, 0, 100));
  expect(await library.index()).toMatchObject({ photos: 1, recovery: null });
  expect(await library.names({ text: 'precious' })).toEqual(['a.jpg']);
});

test('one backup is made a day, seven are kept, and damage is never backed up', async () => {
  const { library, libraryPaths } = await closedLibrary();
  await library.reopen();
  await library.call('photos.rate', { ids: [await library.id('a.jpg')], rating: 1 });
  await library.engine.close();
  expect(listBackups(libraryPaths)).toHaveLength(1);

  for (let day = 0; day < 9; day++) backUp({ libraryPaths, reason: 'daily' });
  const kept = listBackups(libraryPaths);
  expect(kept).toHaveLength(7);
  overwrite(libraryPaths.database, 60_000, 30_000);
  expect(() => backUp({ libraryPaths, reason: 'daily' })).toThrow();
  expect(listBackups(libraryPaths)).toEqual(kept);
});

test('after 30 days a deleted photo keeps its marks and its thumbnail, and an unmarked one is forgotten', async () => {
  const { library, libraryPaths } = await closedLibrary();
  await library.reopen();
  await library.write('unmarked.jpg', { seed: 2 });
  await library.write('stays.jpg', { seed: 3 });
  await library.index();
  const photos = await library.list();
  await library.call('files.trash', { ids: [photos['a.jpg'].id, photos['unmarked.jpg'].id] });

  const db = openDatabase(libraryPaths);
  expect(forgetExpired(db, Date.now() + 29 * DAY_MS).size).toBe(3);
  expect(forgetExpired(db, Date.now() + 31 * DAY_MS)).toEqual(
    new Set([photos['a.jpg'].pictureKey, photos['stays.jpg'].pictureKey]),
  );
  expect(db.values('SELECT name FROM photos ORDER BY name')).toEqual(['a.jpg', 'stays.jpg']);
  db.connection.close();

  await library.write('a.jpg');
  await library.index();
  expect(await library.names({ text: 'precious' })).toEqual(['a.jpg']);
});

test('a library that another process is just making opens once that is done', async () => {
  const libraryPaths = libraryPathsIn(join(temporaryLibrary().base, 'new'));
  mkdirSync(libraryPaths.folder);
  const holdLock = `const db = require('better-sqlite3')(process.argv[1]); db.exec('BEGIN IMMEDIATE');
    console.log('locked'); setTimeout(() => db.close(), 500);`;
  const other = spawn(process.execPath, ['-e', holdLock, libraryPaths.database]);
  await once(other.stdout, 'data');
  const { connection } = openDatabase(libraryPaths);
  expect(connection.pragma('journal_mode', { simple: true })).toBe('wal');
  connection.close();
});

test('a deleted database is missed, and the last backup is offered', async () => {
  const { library, libraryPaths } = await closedLibrary();
  await library.reopen(() => rmSync(libraryPaths.database));
  const backup = (await library.call('recovery.get', {}))!.backup!;
  await library.call('backups.restore', { name: backup.name });
  expect(await library.names({ text: 'precious' })).toEqual(['a.jpg']);
});

test('signs of parameters in quotes and comments stay as they are, and parameters keep their types', () => {
  const db = new Db(new Sqlite(':memory:'));
  const sql = `SELECT 'it''s @home?' AS "why?", -- it's @here
    typeof(?) AS type, 5 - ? AS rest WHERE 'a' IN (?) LIMIT ?`;
  expect(db.all(sql, new Uint8Array(1), 2, 'a', 1)).toEqual([{ 'why?': "it's @home?", type: 'blob', rest: 3 }]);
  expect(db.value("SELECT @json ->> 'a'", { json: '{"a":1}' })).toBe(1);
});
