import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, parse, relative } from 'node:path';
import Sqlite from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Db } from '../../src/main/library/db.ts';
import type { StoredFile } from '../../src/main/library/files.ts';
import { insertRoot, setRemoved } from '../../src/main/library/folders.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { setLeaving } from '../../src/main/library/lineage.ts';
import { getPhotos, idsMatching } from '../../src/main/library/listing.ts';
import { migrations } from '../../src/main/library/migrations/index.ts';
import { stacks } from '../../src/main/library/migrations/stacks.ts';
import { migrate } from '../../src/main/library/open.ts';
import { relocatePhoto, savePhoto, setGone } from '../../src/main/library/photos.ts';
import { scopeCache, scopeOfIds } from '../../src/main/library/scopes.ts';
import { writeSetting } from '../../src/main/library/settings.ts';
import { withStackMembers } from '../../src/main/library/stacks.ts';
import { NO_METADATA } from '../../src/shared/metadata.ts';
import { rawFile } from '../media/rawFiles.ts';
import { type TestLibrary, temporaryLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';
import { unpackRelease } from './release.ts';

const location = fc.record({
  folderId: fc.constantFrom(1, 1, 1, 2),
  subpath: fc.constantFrom('', '', '', 'trip'),
  name: fc.constantFrom('a.x', 'A.y', 'a.z', 'b.x'),
});
const step = fc.record({
  action: fc.constantFrom(
    ...(['add', 'add', 'add', 'reread', 'move', 'leave', 'go', 'forget', 'unplug', 'removeFolder', 'switch'] as const),
  ),
  pick: fc.nat(20),
  type: fc.constantFrom(...(['raw', 'raw', 'jpeg', 'jpeg', 'heic', 'png'] as const)),
  location,
});

test('stored stacks equal those worked out afresh, after any changes', async () => {
  await fc.assert(
    fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
      const db = new Db(new Sqlite(':memory:'));
      migrate(db.connection);
      for (const id of [1, 2]) insertRoot(db, `/${id}`);
      const scopeOf = scopeCache(db);
      const photos = new Map<number, { type: string; at: StoredFile; isGone?: boolean; isOffline?: boolean }>();
      const removed = new Set<number>();
      let isCollapsed = true;

      for (const { action, pick, type, location } of steps) {
        const at = { ...location, inode: 1, born: 0, bytes: 1, modified: 0, foundAt: 0 } as StoredFile;
        const [id, photo] = [...photos][pick % photos.size] ?? [];
        if (action === 'switch') {
          isCollapsed = !isCollapsed;
          writeSetting(db, 'pairRawWithJpeg', isCollapsed);
        } else if (action === 'removeFolder') {
          if (removed.delete(at.folderId)) insertRoot(db, `/${at.folderId}`);
          else if (setRemoved(db, at.folderId)) removed.add(at.folderId);
        } else if (action === 'add' || action === 'reread' || !photo) {
          const content = { type, width: 1, height: 1, damaged: false, pixelChecksum: null, metadata: NO_METADATA };
          const reading = { ...content, hash: 'h', pictureKey: 'h', capturedAt: null, metadataVersion: 1 };
          photos.set(savePhoto(db, action === 'reread' ? id : undefined, at, reading), { type, at });
        } else if (action === 'move') {
          relocatePhoto(db, id, at);
          photos.set(id, { type: photo.type, at });
        } else if (action === 'leave') {
          setLeaving(db, id);
        } else if (action === 'go') {
          setGone(db, id);
          photo.isGone = true;
        } else if (action === 'unplug') {
          db.run('UPDATE photos SET online = 0, offline_since = 1 WHERE id = ?', id);
          photo.isOffline = true;
        } else {
          db.run('DELETE FROM photos WHERE id = ?', id);
          photos.delete(id);
        }
        db.bump('photos');

        const shown = [...photos]
          .filter(([, { at, isGone }]) => !isGone && !removed.has(at.folderId))
          .map(([id, { type, at, isOffline }]) => ({
            id,
            type,
            shot: [at.folderId, at.subpath, parse(at.name).name.toLowerCase(), isOffline].join(),
          }));
        const membersOf = (cover: (typeof shown)[number]) =>
          isCollapsed && ['jpeg', 'heic'].includes(cover.type)
            ? shown.filter(({ type, shot }) => type === 'raw' && shot === cover.shot).map(({ id }) => id)
            : [];
        const hidden = shown.flatMap(membersOf);
        const listed = shown.map(({ id }) => id).filter((id) => !hidden.includes(id));
        expect(new Set(idsMatching(db, {}))).toEqual(new Set(listed));
        expect(scopeOf({})).toEqual(scopeOfIds(listed));
        for (const each of shown) {
          expect(new Set(withStackMembers(db, [each.id]))).toEqual(new Set([each.id, ...membersOf(each)]));
          expect(getPhotos(db, [each.id])[0].coverOf).toEqual(membersOf(each).length > 0 ? ['raw'] : []);
        }
      }
      db.connection.close();
    }),
    { numRuns: 40 },
  );
});

/** Each listed photo, with the files of its stack. */
async function stacksOf(library: TestLibrary) {
  await library.index();
  return Object.fromEntries(
    Object.entries(await library.list()).map(([name, { stack }]) => [
      name,
      stack.map((path) => relative(library.photos, path)),
    ]),
  );
}

const PAIRED = { 'a.jpg': ['a.jpg', 'a.dng'] };

async function writePair(library: TestLibrary) {
  await library.write('a.jpg');
  writeFile(library.at('a.dng'), await rawFile({ previews: [900] }));
}

test('a stack follows its files through a rename, a restore, an unplugged drive, an import and the trash', async () => {
  const library = temporaryLibrary();
  await writePair(library);
  expect(await stacksOf(library)).toEqual(PAIRED);
  const [raw] = await library.call('photos.details', { ids: [await library.id('a.dng')] });
  expect(raw.stack).toEqual(PAIRED['a.jpg'].map(library.at));
  await library.call('photos.rate', { ids: [await library.id('a.jpg')], rating: 3 });
  const [backup] = await library.call('backups.make', {});
  const path = join(library.base, 'export.json');
  await library.call('data.export', { path });

  renameSync(library.at('a.dng'), library.at('b.dng'));
  expect(await stacksOf(library)).toEqual({ 'a.jpg': [], 'b.dng': [] });
  renameSync(library.at('b.dng'), library.at('a.dng'));
  await library.call('backups.restore', { name: backup.name });
  expect(await stacksOf(library)).toEqual(PAIRED);

  renameSync(library.photos, join(library.base, 'away'));
  expect(await stacksOf(library)).toEqual(PAIRED);
  renameSync(join(library.base, 'away'), library.photos);
  expect(await stacksOf(library)).toEqual(PAIRED);

  await library.reopen(() => rmSync(library.libraryFolder, { recursive: true }));
  await library.index();
  await library.call('data.import', { path });
  expect(await stacksOf(library)).toEqual(PAIRED);
  expect(await library.names({ types: ['raw'], minRating: 3 })).toEqual(['a.dng']);

  await library.call('files.trash', { ids: [await library.id('a.jpg')] });
  expect(await stacksOf(library)).toEqual({});
  renameSync(join(library.trashFolder, 'a.dng'), library.at('a.dng'));
  expect(await stacksOf(library)).toEqual({ 'a.dng': [] });
});

test('a JPEG does not hide the RAW of that name on another card that had its path', async () => {
  const library = temporaryLibrary();
  writeFile(library.at('a.dng'), await rawFile({ previews: [900] }));
  await library.index();
  renameSync(library.photos, join(library.base, 'first card'));
  mkdirSync(library.photos);
  await library.write('a.jpg');
  expect(await stacksOf(library)).toEqual({ 'a.dng': [], 'a.jpg': [] });
});

test('a library of 0.1.0 that never set pairing stays unpaired, also when restored from its backup', async () => {
  const library = temporaryLibrary();
  await library.reopen(() => {
    unpackRelease(library.base);
    const old = new Sqlite(libraryPathsIn(library.libraryFolder).database);
    old.exec("DELETE FROM settings WHERE name = 'pairRawWithJpeg'").close();
  });
  await writePair(library);
  expect(await stacksOf(library)).toMatchObject({ 'a.dng': [], 'a.jpg': [] });
  await library.call('settings.set', { pairRawWithJpeg: true });
  expect(await stacksOf(library)).toMatchObject(PAIRED);
  const backups = await library.call('backups.list', {});
  await library.call('backups.restore', { name: backups.find(({ reason }) => reason === 'before-upgrade')!.name });
  expect(await stacksOf(library)).toMatchObject({ 'a.dng': [], 'a.jpg': [] });
});

test('the migration stacks the pairs that a library has', () => {
  const db = new Db(new Sqlite(':memory:'));
  migrate(db.connection, migrations.slice(0, migrations.indexOf(stacks)));
  db.run(`INSERT INTO photos (folder_id, subpath, name, sort_key, inode, state, found_at, hash, bytes, type, width, height, damaged, taken_at)
    SELECT 1, '', value, 'a', 0, 'shown', 0, '', 0, value, 1, 1, 0, '' FROM json_each('["jpeg", "raw", "png"]')`);
  migrate(db.connection);
  expect(withStackMembers(db, [1])).toEqual([1, 2]);
  expect(idsMatching(db, {}).sort()).toEqual([1, 3]);
});

async function withPairs(count, options = {}) {
  const library = temporaryLibrary(options);
  const numbers = Array.from({ length: count }, (_, index) => index + 1);
  for (const number of numbers) await library.write(`${number}.jpg`, { seed: number });
  await library.index();
  for (const number of numbers)
    writeFile(library.at(`${number}.dng`), await rawFile({ previews: [900 + 30 * number] }));
  await library.index();
  return { library, covers: await Promise.all(numbers.map((number) => library.id(`${number}.jpg`))) };
}

test('a RAW is found by the marks that its JPEG lacks, and a pair counts once', async () => {
  const { library, covers } = await withPairs(2);
  await library.call('photos.rate', { ids: [covers[1]], rating: 5 });
  const ids = [await library.id('1.dng')];
  await library.call('photos.rate', { ids, rating: 5 });
  await library.call('tags.add', { ids, tag: 'Rome' });
  const { id: albumId } = await library.call('albums.create', { name: 'Best', ids });
  expect(await library.names()).toEqual(['1.jpg', '2.jpg']);
  expect(await library.names({ minRating: 4 })).toEqual(['1.dng', '2.jpg']);
  expect(await library.names({ albumId })).toEqual(['1.dng']);
  expect(await library.names({ text: 'Rome' })).toEqual(['1.dng']);

  await library.call('tags.add', { ids: [covers[1]], tag: 'Rome/Forum' });
  await library.call('albums.add', { id: albumId, ids: [covers[1]] });
  expect(await library.call('tags.list', {})).toMatchObject([{ photos: 2, children: [{ photos: 1 }] }]);
  expect(await library.call('albums.list', {})).toMatchObject([{ photos: 2 }]);
});

test('a RAW goes to the trash only with the last of its covers', async () => {
  const { library, covers } = await withPairs(1);
  await library.write('1.jpeg', { seed: 9 });
  await library.index();
  const ids = [await library.id('1.jpeg')];
  expect(await library.call('files.trashedWith', { ids })).toEqual({ raws: 0, videos: 0 });
  await library.call('files.trash', { ids });
  expect(readdirSync(library.photos).sort()).toEqual(['1.dng', '1.jpg']);
  expect(await library.call('files.trashedWith', { ids: covers })).toEqual({ raws: 1, videos: 0 });
  expect(await library.call('files.trash', { ids: covers })).toEqual({ trashed: 1, failures: [] });
  expect(readdirSync(library.photos)).toEqual([]);
});

test('stopping a move to the trash divides no stack', async () => {
  const { library, covers } = await withPairs(3, {
    async trash(path) {
      rmSync(path);
      if (readdirSync(library.photos).length === 3) await library.call('tasks.cancel', { id: 'trashing' });
    },
  });
  expect(await library.call('files.trash', { ids: covers, taskId: 'trashing' })).toMatchObject({ cancelled: true });
  const left = readdirSync(library.photos).map((name) => parse(name).name);
  expect(left).toEqual([left[0], left[0]]);
});

test('photos that two calls trash at once are trashed once, and recorded as that', async () => {
  const { library, covers: ids } = await withPairs(2, { trash: (path) => rm(path) });
  await library.call('photos.rate', { ids, rating: 5 });
  const answers = await Promise.all([1, 2].map(() => library.call('files.trash', { ids })));
  expect(answers.flatMap(({ failures }) => failures)).toEqual([]);
  expect((await library.call('missing.list', {})).map(({ trashed }) => trashed)).toEqual([true, true, true, true]);
});
