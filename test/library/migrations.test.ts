import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { Db } from '../../src/main/library/db.ts';
import { DescriptorTable } from '../../src/main/library/descriptors.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { effectiveMetadata } from '../../src/main/library/migrations/effectiveMetadata.ts';
import { type Migration, migrations } from '../../src/main/library/migrations/index.ts';
import { plainNames } from '../../src/main/library/migrations/plainNames.ts';
import { migrate, openDatabase } from '../../src/main/library/open.ts';
import { temporaryLibrary } from '../support/library.ts';

function migratedFromBefore(step: Migration) {
  const db = new Db(new Sqlite(':memory:'));
  migrate(db.connection, migrations.slice(0, migrations.indexOf(step)));
  db.connection.exec(`
    INSERT INTO photos (folder_id, subpath, name, stem, inode, state, found_at, hash, picture, bytes, type, width, height, damaged, taken_at)
      VALUES (1, '', 'a.jpg', 'a', 0, 'succeeded', 0, 'ab', 'ab6', 0, 'jpeg', 1, 1, 0, '2020-01-01T10:00:00');
    INSERT INTO photo_facts VALUES (1, '{"caption": "Harbour"}');
    INSERT INTO kept_together VALUES (1, 1)`);
  migrate(db.connection);
  return db;
}

test('a photo’s date and caption become its effective metadata', () => {
  expect(migratedFromBefore(effectiveMetadata).all('SELECT date, caption FROM photo_metadata')).toEqual([
    { date: '2020-01-01T10:00:00', caption: 'Harbour' },
  ]);
});

test('a superseded photo keeps its picture key and marks, and its old state is refused', () => {
  const db = migratedFromBefore(plainNames);
  expect(db.all('SELECT state, picture_key, decision FROM photos JOIN kept_together ON photo_id = id')).toEqual([
    { state: 'superseded', picture_key: 'ab6', decision: 1 },
  ]);
  expect(() => db.run("UPDATE photos SET state = 'succeeded'")).toThrow(/CHECK/);
  expect(db.connection.pragma('integrity_check', { simple: true })).toBe('ok');
});

test('descriptors that 0.1.0 stored by hash are found by picture key', async () => {
  const library = temporaryLibrary();
  const paths = libraryPathsIn(library.libraryFolder);
  await library.reopen(() => {
    new Sqlite(paths.derived)
      .exec(`CREATE TABLE colours_v1 (sequence INTEGER PRIMARY KEY AUTOINCREMENT, hash TEXT NOT NULL UNIQUE, bytes BLOB NOT NULL);
        INSERT INTO colours_v1 VALUES (1, 'ab', x'07')`)
      .close();
    const db = openDatabase(paths);
    expect(new DescriptorTable(db, 'colours', 1).get('ab')).toEqual(Buffer.of(7));
    db.connection.close();
  });
});
