import { writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Db } from '../../src/main/library/db.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { migrations } from '../../src/main/library/migrations/index.ts';
import { migrate, openDatabase } from '../../src/main/library/open.ts';
import { refreshSomeTexts, refreshTextIndex, toMatchExpression } from '../../src/main/library/textIndex.ts';
import { packet } from '../media/packets.ts';
import { makeLibrary } from '../support/library.ts';

const library = makeLibrary();
const NAMES = ['DSC01273.jpg', 'DSC11273.jpg', '제주도 한라산.jpg', '서울2024여행.jpg'.normalize('NFD')];
const [PADDED, TITLED, JEJU, SEOUL] = NAMES;

beforeAll(async () => {
  for (const name of NAMES) await library.write(name);
  writeFileSync(library.at(`${TITLED}.xmp`), packet('dc:title="Ladybird" dc:creator="Studio"'));
  await library.index();
});
afterAll(() => library.dispose());

test.for([
  ['1273', PADDED],
  ['01273', PADDED],
  ['dsc012', PADDED],
  ['ladyb', TITLED],
  ['studio', TITLED],
  ['산', JEJU],
  ['주도', JEJU],
  ['한ㄹ', JEJU],
  ['여행', SEOUL],
  ['울', SEOUL],
])('typing %s finds %s', async ([text, name]) => {
  expect((await library.names({ text })).map((found) => found.normalize())).toEqual([name.normalize()]);
});

test('syllables are found only in their order', async () => {
  expect(await library.names({ text: '산한' })).toEqual([]);
});

test('a stale index is caught up in steps: by a month for its own places, and unasked behind a window', async () => {
  const db = openDatabase(libraryPathsIn(library.libraryFolder));
  onTestFinished(() => void db.connection.close());
  const stale = () => ['texts', 'places'].map((kind) => db.count(`SELECT count(DISTINCT photo_id) FROM stale_${kind}`));
  db.connection.exec(`DELETE FROM text_index; INSERT INTO stale_places SELECT id FROM photos;
    INSERT INTO stale_texts SELECT id FROM photos UNION ALL SELECT id FROM photos`);
  await library.call('years.placesOfMonth', { month: '1999-01' });
  refreshSomeTexts(db, 1);
  expect(stale()).toEqual([3, 3]);
  await library.reopen(undefined, { mode: 'watch' });
  await expect.poll(stale).toEqual([0, 0]);
  expect(await library.names({ text: 'jpg' })).toHaveLength(4);
});

test('upgrading indexes the words of photos that cannot be read again', () => {
  const db = new Db(new Sqlite(':memory:'));
  migrate(db.connection, migrations.slice(0, 1));
  db.connection.exec(`
    INSERT INTO photos (id, folder_id, subpath, name, stem, inode, state, found_at, hash, bytes, type, width, height, damaged, taken_at, online)
      VALUES (1, 1, '', '한라산.jpg', '', '', 'shown', 0, 'a', 1, 'jpeg', 1, 1, 0, '2024', 0);
    DELETE FROM stale_words;
    INSERT INTO photo_words (rowid, words) VALUES (1, '${'한라산 jpg'.normalize('NFKD')}');
  `);
  migrate(db.connection);
  refreshTextIndex(db);
  expect(db.values('SELECT rowid FROM text_index WHERE text_index MATCH ?', toMatchExpression('한라산'))).toEqual([1]);
});
