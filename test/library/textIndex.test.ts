import { writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Db } from '../../src/main/library/db.ts';
import { migrations } from '../../src/main/library/migrations/index.ts';
import { migrate } from '../../src/main/library/open.ts';
import { refreshTextIndex, toMatchExpression } from '../../src/main/library/textIndex.ts';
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
