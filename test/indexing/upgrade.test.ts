// A library that an older version read is read again, with no mark of the user's changed.
import { rmSync, truncateSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { openDatabase } from '../../src/main/library/open.ts';
import { importKeywords } from '../../src/main/library/tags.ts';
import { packet, subjects } from '../media/packets.ts';
import { temporaryLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';
import { tag, tagsAfterScan } from './support.ts';

test('what was misread is put right, and what the user made stays', async () => {
  const library = temporaryLibrary();
  await library.write('a.jpg', { takenAt: '2020-01-01T10:00:00' });
  writeFile(library.at('a.jpg.xmp'), packet('xap:Rating="2"', subjects('Česko', 'hello', 'world')));
  await library.index();
  const id = await library.id('a.jpg');
  await tag(library, 'a.jpg', 'darktable/mine');
  await library.call('photos.rate', { ids: [id], rating: 5 });
  await library.reopen(() => {
    const db = openDatabase(libraryPathsIn(library.libraryFolder));
    importKeywords(db, id, ['darktable/format/jpg', '?esko', 'hello, world', 'Since stripped']);
    db.run("UPDATE photos SET metadata_version = 1, taken_at = '2024-01-01T00:00:00'");
    db.connection.close();
  });

  expect(await tagsAfterScan(library)).toEqual({ 'a.jpg': 'Since stripped,darktable/mine,hello,world,Česko' });
  expect((await library.list())['a.jpg']).toMatchObject({ takenAt: '2020-01-01T10:00:00', rating: 5 });
  const tags = await library.call('tags.list', {});
  expect(tags.map(({ name, children }) => [name, ...children.map(({ name }) => name)].join('/')).sort()).toEqual([
    'Since stripped',
    'darktable/mine',
    'hello',
    'world',
    'Česko',
  ]);
});

test('a sidecar that was written without a record is left behind by its photo too', async () => {
  const library = temporaryLibrary();
  const names = ['a.jpg', 'b.jpg', 'c.jpg'];
  for (const [seed, name] of names.entries()) await library.write(name, { seed });
  await library.index();
  for (const name of ['a.jpg', 'b.jpg']) await tag(library, name, 'Old');
  await library.reopen(() => {
    const db = openDatabase(libraryPathsIn(library.libraryFolder));
    db.run("UPDATE photos SET rating = 5, rating_edited = 1, rating_at = NULL WHERE name = 'c.jpg'");
    db.connection.close();
  });
  for (const [seed, name] of names.entries()) {
    rmSync(library.at(name));
    await library.write(name, { seed: 10 + seed, takenAt: '2021-01-01T10:00:00' });
  }
  writeFile(library.at('a.xmp'), packet('xap:Rating="0"', subjects('Old')));
  writeFile(library.at('b.jpg.xmp'), packet('xap:Rating="0"', subjects('Its own')));
  writeFile(library.at('c.jpg.xmp'), packet('xap:Rating="5"', subjects()));
  expect(await tagsAfterScan(library)).toEqual({ 'a.jpg': '', 'b.jpg': 'Its own', 'c.jpg': '' });
  expect((await library.list())['c.jpg'].rating).toBe(0);
});

test.skipIf(process.platform === 'win32')('a file that the cloud has taken back is not downloaded for it', async () => {
  const library = temporaryLibrary();
  const path = await library.write('a.jpg');
  utimesSync(path, 1000, 1000);
  await library.index();
  const { bytes } = (await library.list())['a.jpg'];
  await library.reopen(() => {
    // A file without blocks, which would read as zeros.
    for (const length of [0, bytes]) truncateSync(path, length);
    utimesSync(path, 1000, 1000);
    const db = openDatabase(libraryPathsIn(library.libraryFolder));
    db.connection.exec(`UPDATE photos SET metadata_version = 1; DELETE FROM derived.${contentTable(db)}`);
    db.connection.close();
  });
  expect(await library.index()).toMatchObject({ photos: 1, pending: 0, problems: 0 });
});

const contentTable = (db: ReturnType<typeof openDatabase>) =>
  db.value("SELECT name FROM derived.sqlite_schema WHERE name GLOB 'content_v*'");
