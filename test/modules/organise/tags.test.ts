import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findTag } from '../../../src/main/hosts/cli/lookup.ts';
import { Db } from '../../../src/main/library/db.ts';
import { caselessTags } from '../../../src/main/library/migrations/caselessTags.ts';
import { migrations } from '../../../src/main/library/migrations/index.ts';
import { migrate } from '../../../src/main/library/open.ts';
import { scopeCache } from '../../../src/main/library/scopes.ts';
import { importKeywords, listTags, tagsOf } from '../../../src/main/library/tags.ts';
import { complete } from '../../../src/renderer/organise/completion.ts';
import { exceededTagLimit, MAX_TAG_DEPTH, MAX_TAG_LENGTH, tagKey, tidyTagPath } from '../../../src/shared/tagPaths.ts';
import { temporaryLibrary } from '../../support/library.ts';

const flatten = (tags) => tags.flatMap((tag) => [tag, ...flatten(tag.children)]);
const nested = (depth: number) => Array(depth).fill('x').join('/');

async function twoPhotos() {
  const library = temporaryLibrary();
  for (const [seed, name] of ['a.jpg', 'b.jpg'].entries()) await library.write(name, { seed, width: 32, height: 32 });
  await library.index();
  const [a, b] = await Promise.all(['a.jpg', 'b.jpg'].map(library.id));
  return {
    library,
    call: library.call,
    a,
    b,
    counts: async () => flatten(await library.call('tags.list', {})).map(({ path, photos }) => `${path} ${photos}`),
    tagId: async (path: string) => (await findTag(library.engine, path)).id,
    async writeKeywords(name: string, keywords: string[]) {
      writeFileSync(
        library.at(`${name}.xmp`),
        `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
          <rdf:Description xmlns:digiKam="http://www.digikam.org/ns/1.0/"><digiKam:TagsList><rdf:Seq>
          ${keywords.map((keyword) => `<rdf:li>${keyword}</rdf:li>`).join('')}
          </rdf:Seq></digiKam:TagsList></rdf:Description></rdf:RDF></x:xmpmeta>`,
      );
      await library.index();
    },
  };
}

test.for([
  ['Été', 'E\u0301TE\u0301'],
  ['Straße', 'STRASSE'],
  ['Straße', 'STRAẞE'],
  ['Οδός/Α', 'ΟΔΌΣ / α'],
  ['Москва', 'МОСКВА'],
  ['İzmir', 'izmir'],
])('%s and %s are one tag', ([first, second]) => {
  expect(tagKey(first)).toBe(tagKey(second));
});

test('accents and the dotless ı still tell tags apart', () => {
  expect(new Set(['kir', 'kır', 'kír'].map(tagKey)).size).toBe(3);
});

test('any keyword makes a path within the limits, with the same key', async () => {
  const piece = fc.constantFrom('a', 'É', 'ß', '/', '/', ' ', '😀', '\n', 'x'.repeat(333));
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 200, size: 'max' }), (pieces) => {
      const path = tidyTagPath(pieces.join(''));
      expect(exceededTagLimit(path)).toBeUndefined();
      expect(path.isWellFormed()).toBe(true);
      expect(tagKey(path)).toBe(tagKey(pieces.join('')));
    }),
  );
});

test('completion finds a tag in any case', () => {
  const choices = ['Οδόστρωμα', 'Straße'].map((name) => ({ name, photos: 1 }));
  expect([complete(choices, 'ΟΔΟΣ'), complete(choices, 'STRASS')]).toEqual([[choices[0]], [choices[1]]]);
});

test('adding, filtering and removing ignore case, and the first spelling stays', async () => {
  const { library, call, a, b, counts, tagId } = await twoPhotos();
  await call('tags.add', { ids: [a], tag: 'Orte/Straße' });
  expect(await call('tags.add', { ids: [a, b], tag: 'ORTE/STRASSE' })).toEqual({
    changed: 1,
    label: 'Tagged 1 photo Orte/Straße',
  });
  await call('tags.add', { ids: [b], tag: 'orte/Köln' });
  expect(await counts()).toEqual(['Orte 2', 'Orte/Köln 1', 'Orte/Straße 2']);
  await call('tags.remove', { ids: [b], tag: 'orte/strasse' });
  expect(await library.names({ tagIds: [await tagId('ORTE/STRASSE')] })).toEqual(['a.jpg']);
});

test('a rename can change only the case, and one onto another tag in another case merges', async () => {
  const { call, a, b, counts, tagId } = await twoPhotos();
  await call('tags.add', { ids: [a], tag: 'été/mer' });
  await call('tags.add', { ids: [b], tag: 'Summer/MER' });
  await call('tags.rename', { id: await tagId('été'), to: 'Été' });
  expect(await counts()).toEqual(['Été 1', 'Été/mer 1', 'Summer 1', 'Summer/MER 1']);
  await expect(call('tags.rename', { id: await tagId('été'), to: 'ÉTÉ/Old' })).rejects.toThrow(/inside itself/);
  const { label } = await call('tags.rename', { id: await tagId('Summer'), to: 'ÉTÉ' });
  expect([label, await counts()]).toEqual(['Merged Summer into Été', ['Été 2', 'Été/mer 2']]);
});

test('a keyword joins the tag of another case, and one that was taken off stays off in any case', async () => {
  const { call, a, b, counts, writeKeywords } = await twoPhotos();
  await call('tags.add', { ids: [a, b], tag: 'Été' });
  await call('tags.remove', { ids: [b], tag: 'Été' });
  await writeKeywords('b.jpg', ['ÉTÉ']);
  expect(await counts()).toEqual(['Été 1']);
  await writeKeywords('a.jpg', ['ÉTÉ/Mer', 'été/mer']);
  expect(await counts()).toEqual(['Été 1', 'Été/Mer 1']);
});

test('a typed tag past a limit is refused, and so is a rename that would take a tag below it there', async () => {
  const { call, a, counts, tagId } = await twoPhotos();
  await expect(call('tags.add', { ids: [a], tag: nested(4000) })).rejects.toThrow(/at most 32 levels/);
  await expect(call('tags.add', { ids: [a], tag: 'x'.repeat(1001) })).rejects.toThrow(/at most 1000 characters/);
  await call('tags.add', { ids: [a], tag: nested(MAX_TAG_DEPTH) });
  const before = await counts();
  await expect(call('tags.rename', { id: await tagId('x'), to: 'y/x' })).rejects.toThrow(/at most 32 levels/);
  expect(await counts()).toEqual(before);
});

test('a keyword past the limits becomes a tag within them, which can be taken off for good', async () => {
  const { library, call, a, counts, writeKeywords } = await twoPhotos();
  await writeKeywords('a.jpg', [nested(4000)]);
  const [{ path }] = (await library.list())['a.jpg'].tags;
  expect([path.length, path.at(-1), (await counts()).length]).toEqual([MAX_TAG_LENGTH, '…', MAX_TAG_DEPTH]);
  await call('tags.remove', { ids: [a], tag: path });
  await writeKeywords('a.jpg', [nested(4000), 'New']);
  expect((await library.list())['a.jpg'].tags).toMatchObject([{ path: 'New' }]);
});

test('an export with tags that differ in case, or are nested too deep, is imported whole', async () => {
  const { library, call, a, b, counts } = await twoPhotos();
  await call('photos.rate', { ids: [a, b], rating: 1 });
  const path = join(library.base, 'export.json');
  await call('data.export', { path });
  const data = JSON.parse(readFileSync(path, 'utf8'));
  const levels = Array.from({ length: 100 }, (_, level) => ({ id: level + 3, path: nested(level + 1) }));
  data.tags = [{ id: 2, path: 'ROME' }, { id: 1, path: 'Rome' }, ...levels];
  data.photos[0].tags = ['ROME', nested(100)];
  data.photos[1].tags = ['Rome'];
  writeFileSync(path, JSON.stringify(data));
  await call('data.import', { path });
  const [rome, ...deep] = await counts();
  expect([rome, deep.length, deep.at(-1).replaceAll('∕', '/')]).toEqual([
    'Rome 2',
    MAX_TAG_DEPTH + 1,
    `${nested(100)} 1`,
  ]);
});

/** A library with photos 1 to 3, in the format before tags were caseless. */
function earlierLibrary(): Db {
  const db = new Db(new Sqlite(':memory:'));
  migrate(db.connection, migrations.slice(0, migrations.indexOf(caselessTags)));
  db.run(`INSERT INTO photos (id, folder_id, subpath, name, stem, inode, state, found_at, hash, bytes, type, width, height, damaged, taken_at)
    SELECT value, 1, '', value, value, value, 'shown', 0, value, 1, 'jpeg', 1, 1, 0, '2024' FROM json_each('[1, 2, 3]')`);
  return db;
}

test('upgrading merges tags that differ in case, with their photos, dismissals, saved searches and the remembered view', () => {
  const db = earlierLibrary();
  db.connection.exec(`
    INSERT INTO tags VALUES (1, 'Été'), (2, 'ÉTÉ'), (3, 'ÉTÉ/Mer'), (4, 'Été/mer'), (5, 'ÉTÉ/Lac');
    INSERT INTO photo_tags VALUES (1, 1, 1), (1, 2, 0), (1, 3, 1), (2, 4, 1), (2, 5, 0);
    INSERT INTO dismissed_keywords VALUES (3, 'Été'), (3, 'ÉTÉ');
    INSERT INTO searches VALUES (1, 'Sea', '{}', '{"tagIds":[4,5],"minRating":2}');
    INSERT INTO settings VALUES ('writeSidecars', 'true'), ('view', json_quote('{"view":{"filter":{"tagIds":[2]}}}'));
  `);
  migrate(db.connection);

  importKeywords(db, 3, ['été']);
  expect(flatten(listTags(db, scopeCache(db)({}))).map(({ path, photos }) => `${path} ${photos}`)).toEqual([
    'Été 2',
    'Été/Lac 1',
    'Été/Mer 2',
  ]);
  expect(db.values('SELECT imported FROM photo_tags WHERE tag_id = 1')).toEqual([0]);
  expect(db.value('SELECT filter FROM searches')).toBe('{"tagIds":[3,5],"minRating":2}');
  expect(db.value(`SELECT value ->> '$' FROM settings WHERE name = 'view'`)).toBe('{"view":{"filter":{"tagIds":[1]}}}');
  expect(db.count('SELECT count(*) FROM stale_sidecars')).toBe(0);
});

test('upgrading brings a tag nested 4,000 deep within the limits, and leaves it on its photo', () => {
  const db = earlierLibrary();
  for (let depth = 1; depth <= 4000; depth++) db.run('INSERT INTO tags VALUES (?, ?)', depth, nested(depth));
  db.run('INSERT INTO photo_tags VALUES (1, 4000, 1)');
  migrate(db.connection);
  // The levels within the limits, and the photo's own tag.
  expect(flatten(listTags(db, scopeCache(db)({})))).toHaveLength(MAX_TAG_DEPTH + 1);
  expect(tagsOf(db, [1])(1)).toEqual([{ id: 4000, path: tidyTagPath(nested(4000)) }]);
}, 60_000);
