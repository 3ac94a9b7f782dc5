import { expect, onTestFinished, test } from 'vitest';
import { follower } from '../../src/main/indexing/following.ts';
import { DescriptorTable } from '../../src/main/library/descriptors.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { idsMatching } from '../../src/main/library/listing.ts';
import { openDatabase } from '../../src/main/library/open.ts';
import { scopeCache, scopeOfIds } from '../../src/main/library/scopes.ts';
import { seededRandom } from '../../src/shared/random.ts';
import { temporaryLibrary } from '../support/library.ts';

const KEYS = 9000;
const keyOf = (number) => ((number * 40_503) % 65_536).toString(16).padStart(4, '0').padEnd(32, '0');

test('a store and a scope keep up with another connection that writes between their slices', () => {
  const libraryPaths = libraryPathsIn(temporaryLibrary().libraryFolder);
  const [reader, writer] = [openDatabase(libraryPaths), openDatabase(libraryPaths)];
  onTestFinished(() => [reader, writer].forEach((db) => void db.connection.close()));
  const [read, written] = [reader, writer].map((db) => new DescriptorTable(db, 'rows', 1));
  const random = seededRandom(1);
  const below = (count) => Math.floor(random() * count);
  const describe = (key) =>
    written.put(
      key,
      Uint8Array.from({ length: 1 + below(3) }, () => below(3) * 127),
    );
  const add = () =>
    writer.run(
      `INSERT INTO photos (folder_id, subpath, name, sort_key, inode, state, found_at, hash, picture_key, bytes, type, width, height, damaged, taken_at)
       VALUES (1, '', '', '', 0, 'shown', 0, '', ?, 0, 'jpeg', 1, 1, 0, '')`,
      keyOf(below(KEYS)),
    );
  writer.write(['photos'], () => {
    for (let number = 0; number < KEYS; number++) if (number % 20 > 0) describe(keyOf(number));
    for (let photo = 0; photo < 2000; photo++) add();
  });

  const held = new Map();
  const takeSlice = follower(() => read, {
    set: (id, bytes) => held.set(id, [...bytes]),
    delete: (id) => held.delete(id),
  });
  const scopeOf = scopeCache(reader);
  for (let round = 0; round < 12; round++) {
    takeSlice();
    writer.write(['photos'], () => {
      for (let change = 0; change < 30; change++) {
        add();
        describe(keyOf(below(KEYS)));
        writer.run('UPDATE photos SET picture_key = ? WHERE id = ?', keyOf(below(KEYS)), below(2000));
        writer.run('UPDATE photos SET state = ? WHERE id = ?', random() < 0.5 ? 'gone' : 'shown', below(200));
        writer.run('DELETE FROM photos WHERE id = ?', below(2400));
      }
    });
    expect(scopeOf({})).toEqual(scopeOfIds(idsMatching(writer, {})));
  }
  expect(takeSlice()).toBe(true);

  const expected = writer
    .all<any>('SELECT id, picture_key AS key FROM visible_photos')
    .filter(({ key }) => written.get(key));
  expect(held).toEqual(new Map(expected.map(({ id, key }) => [id, [...(written.get(key) as Uint8Array)]])));
});
