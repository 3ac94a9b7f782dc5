import { cpSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { moduleTables } from '../../src/main/engine/modules.ts';
import { DAY_MS } from '../../src/main/library/backups.ts';
import { History } from '../../src/main/library/history.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { openDatabase } from '../../src/main/library/open.ts';
import { declareTables, photoTablesOf, tablesOf } from '../../src/main/library/tables/declared.ts';
import { columnsOf, type Table } from '../../src/main/library/tables/table.ts';
import { jsonFieldsOf } from '../../src/main/modules/backups/jsonFields.ts';
import { forgetExpired } from '../../src/main/modules/backups/retention.ts';
import { editOf } from '../indexing/support.ts';
import { type TestLibrary, temporaryLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';

function connect(library: TestLibrary, tables = moduleTables) {
  const db = openDatabase(libraryPathsIn(library.libraryFolder));
  declareTables(db, tables);
  onTestFinished(() => void db.connection.close());
  return db;
}

test('every table of the schema is declared once, after its parents, and can be undone and exported', () => {
  const db = connect(temporaryLibrary());
  const names = tablesOf(db).map(({ name }) => name);
  const inSchema = db.values<string>(
    "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type IN ('table', 'virtual') AND name NOT LIKE 'sqlite%'",
  );
  expect(names.toSorted()).toEqual(inSchema.toSorted());

  const restored = tablesOf(db).flatMap(({ name, holds }) => (holds === 'bookkeeping' ? [] : name));
  for (const [index, name] of restored.entries()) {
    const columns = columnsOf(db, name);
    expect(
      columns.some(({ isKey }) => isKey),
      `${name} has a primary key`,
    ).toBe(true);
    for (const { parent } of columns) if (parent) expect(restored.slice(0, index + 1), name).toContain(parent);
  }
  for (const { name } of photoTablesOf(db)) {
    expect(db.value('SELECT name FROM pragma_table_info(?) WHERE pk = 1', name), name).toBe('photo_id');
    const onDelete = db.value(`SELECT on_delete FROM pragma_foreign_key_list(?) WHERE "from" = 'photo_id'`, name);
    expect(onDelete, name).toBe('CASCADE');
  }
  expect(new Set(jsonFieldsOf(db).map(({ name }) => name)).size).toBe(photoTablesOf(db).length);
});

const tables: Table[] = [...moduleTables, { name: 'tag_notes', holds: 'marks' }];

/** A library with one more table, for which nothing but the line above was written. */
function libraryWithNotes() {
  const library = temporaryLibrary({ tables });
  const db = connect(library, tables);
  db.connection.exec(`CREATE TABLE tag_notes (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    tag_id INTEGER NOT NULL REFERENCES tags ON DELETE CASCADE,
    note TEXT NOT NULL,
    PRIMARY KEY (photo_id, tag_id)
  ) WITHOUT ROWID`);
  const notes = () =>
    db.values(
      `SELECT name || ' ' || path || ' ' || note FROM tag_notes JOIN photos ON photos.id = photo_id
       JOIN tags ON tags.id = tag_id ORDER BY 1`,
    );
  return { library, db, notes };
}

const NOTE = 'a.jpg Rome at dusk';

/** The note is all that `a.jpg` has. */
async function notedLibrary() {
  const { library, db, notes } = libraryWithNotes();
  await library.write('a.jpg', { seed: 1, takenAt: '2024-06-01T12:00:00' });
  await library.write('b.jpg', { seed: 2 });
  await library.index('classic');
  const [a, b] = [await library.id('a.jpg'), await library.id('b.jpg')];
  await library.call('tags.add', { ids: [b], tag: 'Rome' });
  db.run("INSERT INTO tag_notes SELECT ?, id, 'at dusk' FROM tags", a);
  return { library, db, notes, a, b };
}

test('a declared table is undone, redone and restored', async () => {
  const { library, db, notes, a, b } = await notedLibrary();
  const history = new History(db);
  const edit = (sql: string) => history.edit(['marks'], () => ({ changed: db.run(sql), label: sql }));
  edit(`UPDATE tag_notes SET note = 'at dawn', photo_id = ${b}`);
  edit(`REPLACE INTO tag_notes SELECT ${b}, id, 'at noon' FROM tags`);
  history.undo();
  expect(notes()).toEqual(['b.jpg Rome at dawn']);
  history.undo();
  expect(notes()).toEqual([NOTE]);

  const [backup] = await library.call('backups.make', {});
  const [tag] = await library.call('tags.list', {});
  await library.call('tags.delete', { id: tag.id });
  expect(notes()).toEqual([]);
  await library.call('history.undo', {});
  expect(notes()).toEqual([NOTE]);
  await library.call('history.redo', {});
  expect(notes()).toEqual([]);
  await library.call('backups.restore', { name: backup.name });
  expect([notes(), await library.id('a.jpg')]).toEqual([[NOTE], a]);
});

test('a declared table passes to an edit of its photo', async () => {
  const { library, notes } = await notedLibrary();
  writeFile(library.at('a edited.jpg'), await editOf(library.at('a.jpg')));
  await library.index('classic');
  rmSync(library.at('a.jpg'));
  await library.index('classic');
  expect(notes()).toContain('a edited.jpg Rome at dusk');
});

test('a declared table keeps its deleted photo under Missing, until that is relinked or forgotten', async () => {
  const { library, db, notes, a, b } = await notedLibrary();
  rmSync(library.at('a.jpg'));
  await library.index('classic');
  forgetExpired(db, Date.now() + 1000 * DAY_MS);
  expect(await library.call('missing.list', {})).toMatchObject([{ id: a }]);

  await library.call('missing.relink', { id: a, photoId: b });
  expect(notes()).toEqual(['b.jpg Rome at dusk']);
  await library.call('history.undo', {});
  expect(notes()).toEqual([NOTE]);
  await library.call('missing.forget', { ids: [a] });
  expect(notes()).toEqual([]);
});

test('a declared table crosses in a JSON export, which libraries with and without it can read', async () => {
  const { library: from } = await notedLibrary();
  const path = join(from.base, 'export.json');
  await from.call('data.export', { path });

  const { library: to, notes } = libraryWithNotes();
  await to.write('other.jpg', { seed: 3 });
  await to.index('classic');
  await to.call('tags.add', { ids: [await to.id('other.jpg')], tag: 'Takes the first id' });
  cpSync(from.photos, to.photos, { recursive: true });
  await to.index('classic');
  for (const _ of [1, 2]) await to.call('data.import', { path });
  expect(notes()).toEqual([NOTE]);

  const bad = writeFile(join(from.base, 'bad.json'), readFileSync(path, 'utf8').replace('"at dusk"', 'null'));
  await expect(to.call('data.import', { path: bad })).rejects.toThrow(/photos\.\d\.tagNotes\.0\.note/);

  const plain = temporaryLibrary();
  expect(await plain.call('data.import', { path })).toMatchObject({ unmatched: 2 });
  await plain.call('data.export', { path: join(plain.base, 'export.json') });
  expect(await to.call('data.import', { path: join(plain.base, 'export.json') })).toMatchObject({ changed: 1 });
});

test('after a restore, a filter still follows a folder that had moved and a tag that had been merged', async () => {
  const library = temporaryLibrary();
  await library.write('old/a.jpg');
  await library.index('classic');
  const ids = [await library.id('old/a.jpg')];
  for (const tag of ['Roma', 'Rome']) await library.call('tags.add', { ids, tag });
  const [roma, rome] = await library.call('tags.list', {});
  await library.call('tags.rename', { id: roma.id, to: 'Rome' });
  renameSync(library.at('old'), library.at('new'));
  await library.index('classic');
  const [{ id }] = await library.call('folders.list', {});
  const [backup] = await library.call('backups.make', {});

  await library.reopen(() => rmSync(libraryPathsIn(library.libraryFolder).database));
  await library.call('backups.restore', { name: backup.name });
  const filter = { folder: { id, subpath: 'old' }, tagIds: [roma.id] };
  expect(await library.call('filters.current', { filter })).toEqual({
    folder: { id, subpath: 'new' },
    tagIds: [rome.id],
  });
});
