import { cpSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { namesTo } from '../../../src/shared/albumFolders.ts';
import { BY_HAND } from '../../../src/shared/albumOrder.ts';
import { type AlbumDestination, albumSteps } from '../../../src/shared/contract/albums.ts';
import { rawFile } from '../../media/rawFiles.ts';
import { makeLibrary, type TestLibrary, temporaryLibrary } from '../../support/library.ts';
import { writeMovie, writeStill } from '../../support/livePhotos.ts';
import { writeFile } from '../../support/pictures.ts';
import { writeVideo } from '../../support/videos.ts';

/** Oldest first. */
const LETTERS = [...'abcdef'];
const library = makeLibrary();
const idOf: Record<string, number> = {};
const idsOf = (letters: string) => [...letters].map((letter) => idOf[letter]);

beforeAll(async () => {
  for (const [index, letter] of LETTERS.entries())
    await library.write(`${letter}.jpg`, { seed: index, takenAt: `2024-06-0${index + 1}T10:00:00` });
  // It is hidden behind its JPEG in every test.
  writeFile(library.at('c.dng'), await rawFile({ previews: [900] }));
  await writeVideo(library.at('v.mov'), { seconds: 0.2 });
  await writeStill(library.at('l.jpg'), { seed: 9 });
  await writeMovie(library.at('l.mov'), { seed: 9 });
  await library.index('classic');
  idOf.v = await library.id('v.mov');
  idOf.l = await library.id('l.jpg');
  for (const letter of LETTERS) idOf[letter] = await library.id(`${letter}.jpg`);
});
afterAll(() => library.dispose());

const create = async (name: string, letters: string) =>
  (await library.call('albums.create', { name, ids: idsOf(letters) })).id;
const move = (id: number, letters: string, to: AlbumDestination, more = {}) =>
  library.call('albums.arrange', { id, ids: idsOf(letters), to, ...more });
const initials = async (from: TestLibrary, ids: number[]) =>
  (await from.call('photos.get', { ids })).map(({ name }) => name[0]).join('');
const order = async (albumId: number, from = library) =>
  initials(from, (await from.call('photos.layout', { filter: { albumId }, sort: BY_HAND })).ids);

/** All that the user gave an album, without ids. */
async function described(name: string, from = library) {
  const album = (await from.call('albums.list', {})).find((each) => each.name === name)!;
  const folder = namesTo(await from.call('albumFolders.list', {}), album.folderId).join('/');
  const cover = await initials(from, album.coverId ? [album.coverId] : []);
  return { folder, cover, order: album.byHand && (await order(album.id, from)) };
}

test('the first move starts from the order on show, and new photos go to the end', async () => {
  const id = await create('First', 'bcde');
  const newestFirst = { sort: { by: 'date', descending: true } };
  expect(await move(id, 'e', 'earlier', newestFirst)).toMatchObject({ changed: 0 });
  expect(await described('First')).toMatchObject({ order: false, cover: 'b' });
  await move(id, 'e', 'later', newestFirst);
  expect(await described('First')).toMatchObject({ order: 'decb', cover: 'd' });

  for (const letter of 'fa') await library.call('albums.add', { id, ids: idsOf(letter) });
  expect(await order(id)).toBe('decbfa');
  await library.call('albums.forgetOrder', { id });
  expect(await described('First')).toMatchObject({ order: false });
  await library.call('history.undo', {});
  expect(await order(id)).toBe('decbfa');
  await expect(library.call('photos.layout', { sort: BY_HAND })).rejects.toThrow('Only an album');
});

test('a step passes over photos that a filter hides', async () => {
  const id = await create('Filtered', 'abcde');
  await library.call('photos.favourite', { ids: idsOf('ace'), favourite: true });
  await move(id, 'e', 'earlier', { filter: { favourite: true } });
  expect(await order(id)).toBe('abecd');
});

test('any moves keep the moved together and the rest in order, and are undone and redone', async () => {
  const id = await create('Random', 'abcdef');
  await move(id, 'a', 'last');
  const destination = fc.constantFrom<AlbumDestination>(
    ...albumSteps,
    ...LETTERS.map((one) => ({ before: idOf[one] })),
  );
  await fc.assert(
    fc.asyncProperty(fc.subarray(LETTERS, { minLength: 1 }), destination, async (moved, to) => {
      const before = await order(id);
      const { changed } = await move(id, moved.join(''), to);
      const after = await order(id);
      const part = (text: string, isMoved: boolean) =>
        [...text].filter((one) => moved.includes(one) === isMoved).join('');
      const block = part(before, true);
      expect([part(after, false), after.includes(block)]).toEqual([part(before, false), true]);
      if (to === 'first') expect(after.startsWith(block)).toBe(true);
      if (to === 'last') expect(after.endsWith(block)).toBe(true);
      const target = typeof to === 'object' && LETTERS.find((one) => idOf[one] === to.before);
      if (target && !moved.includes(target)) expect(after).toContain(block + target);
      expect(changed > 0).toBe(after !== before);
      if (!changed) return;
      await library.call('history.undo', {});
      expect(await order(id)).toBe(before);
      await library.call('history.redo', {});
      expect(await order(id)).toBe(after);
    }),
    { numRuns: 50 },
  );
});

test('one gap can be split any number of times', async () => {
  const id = await create('Split', 'abc');
  for (let turn = 0; turn < 70; turn++) {
    await move(id, turn % 2 ? 'b' : 'c', 'earlier');
    expect(await order(id)).toBe(turn % 2 ? 'abc' : 'acb');
  }
});

test('a cover is one of the album’s photos, and the first stands in while it is out', async () => {
  const id = await create('Covered', 'abc');
  await expect(library.call('albums.setCover', { id, photoId: idOf.f })).rejects.toThrow('Only a photo of Covered');
  for (const letter of 'bc') await library.call('albums.setCover', { id, photoId: idOf[letter] });
  expect(await library.call('albums.setCover', { id, photoId: idOf.c })).toMatchObject({ changed: 0 });
  await library.call('albums.remove', { id, ids: idsOf('c') });
  expect((await described('Covered')).cover).toBe('a');
  for (const cover of 'cba') {
    await library.call('history.undo', {});
    expect((await described('Covered')).cover).toBe(cover);
  }
});

test('a RAW moves with its JPEG', async () => {
  const id = await create('Paired', 'abc');
  await move(id, 'c', 'first');
  await library.call('settings.set', { pairRawWithJpeg: false });
  expect(await order(id)).toBe('ccab');
  await library.call('settings.set', { pairRawWithJpeg: true });
});

test('a JPEG is put first in an album that lacks its RAW', async () => {
  await library.call('settings.set', { pairRawWithJpeg: false });
  const id = await create('Without the RAW', 'abc');
  await library.call('settings.set', { pairRawWithJpeg: true });
  await library.call('albums.putFirst', { id, ids: idsOf('c') });
  expect(await order(id)).toBe('cab');
});

test('a video is a member and a cover like any other, and a Live Photo is one', async () => {
  const id = await create('Films', 'alv');
  await move(id, 'a', 'last');
  await move(id, 'l', 'first');
  expect(await move(id, 'v', 'first')).toMatchObject({ label: 'Moved 1 video in Films' });
  expect(await described('Films')).toMatchObject({ order: 'vla', cover: 'v' });
  await library.call('albums.setCover', { id, photoId: idOf.l });
  expect(await library.call('albums.list', {})).toContainEqual(
    expect.objectContaining({ id, photos: 3, coverId: idOf.l }),
  );
  await library.call('albums.remove', { id, ids: idsOf('l') });
  expect(await described('Films')).toMatchObject({ order: 'va', cover: 'v' });
});

test('folders nest, never in themselves, and a deleted one leaves its albums', async () => {
  const folder = async (...names: string[]) => (await library.call('albumFolders.create', { names })).id;
  const [outer, inner, namesake] = [await folder('Work'), await folder('Work', '2024'), await folder('2024')];
  await library.call('albums.create', { name: 'Nested', folderId: inner });
  await expect(library.call('albumFolders.move', { id: outer, parentId: inner })).rejects.toThrow('into itself');
  await expect(library.call('albumFolders.move', { id: namesake, parentId: outer })).rejects.toThrow(
    'already a folder',
  );
  await expect(library.call('albums.create', { name: 'Lost', folderId: 999 })).rejects.toThrow('no longer exists');

  await library.call('albumFolders.delete', { id: outer });
  expect((await described('Nested')).folder).toBe('2024');
  expect(await library.call('albumFolders.list', {})).toMatchObject([{ id: namesake }]);
  await library.call('history.undo', {});
  expect((await described('Nested')).folder).toBe('Work/2024');
});

test('order, cover and folder survive deletion undone, a restore, a JSON round trip, a move and a settled copy', async () => {
  const id = await create('Kept', 'abcd');
  await move(id, 'd', { before: idOf.b });
  await library.call('albums.setCover', { id, photoId: idOf.b });
  await library.call('albumFolders.create', { names: ['Empty'] });
  const { id: folderId } = await library.call('albumFolders.create', { names: ['A/B', 'Inner'] });
  await library.call('albums.move', { id, folderId });
  const kept = { folder: 'A/B/Inner', cover: 'b', order: 'adbc' };

  await library.call('albums.delete', { id });
  await library.call('history.undo', {});
  expect(await described('Kept')).toEqual(kept);

  const [backup] = await library.call('backups.make', {});
  await move(id, 'a', 'last');
  await library.call('albumFolders.delete', { id: folderId });
  await library.call('backups.restore', { name: backup.name });
  expect(await described('Kept')).toEqual(kept);

  const path = join(library.base, 'export.json');
  await library.call('data.export', { path });
  const other = temporaryLibrary();
  cpSync(library.photos, other.photos, { recursive: true });
  for (const name of ['d.jpg', 'c.dng', 'v.mov', 'l.jpg', 'l.mov']) rmSync(other.at(name));
  await other.index('classic');
  await other.call('data.import', { path });
  cpSync(library.at('d.jpg'), other.at('d.jpg'));
  await other.index('classic');
  expect(await described('Kept', other)).toEqual(kept);
  expect((await other.call('albumFolders.list', {})).map(({ name }) => name)).toContain('Empty');

  // A second import leaves what was arranged since.
  const there = (await other.call('albums.list', {})).find(({ name }) => name === 'Kept')!;
  await other.call('albums.arrange', { id: there.id, ids: [await other.id('a.jpg')], to: 'last' });
  await other.call('data.import', { path });
  expect(await order(there.id, other)).toBe('dbca');

  renameSync(other.at('d.jpg'), other.at('d moved.jpg'));
  writeFile(other.at('b copy.jpg'), readFileSync(other.at('b.jpg')));
  await other.index('classic');
  const keep = await other.id('b copy.jpg');
  await other.call('duplicates.resolve', { keep, trash: [await other.id('b.jpg')] });
  expect(await described('Kept', other)).toEqual({ ...kept, order: 'dbca' });
  expect(await other.call('albums.list', {})).toContainEqual(expect.objectContaining({ name: 'Kept', coverId: keep }));
});

test('an import adds the photos of an album by date to the end of one by hand, oldest first', async () => {
  await create('Joined', 'abd');
  const { text } = await library.call('data.exportText', {});
  const data = JSON.parse(text);
  data.photos.reverse();
  const other = temporaryLibrary();
  for (const letter of 'abdef') cpSync(library.at(`${letter}.jpg`), other.at(`${letter}.jpg`));
  await other.index('classic');
  const [e, f] = [await other.id('e.jpg'), await other.id('f.jpg')];
  const { id } = await other.call('albums.create', { name: 'Joined', ids: [e, f] });
  await other.call('albums.arrange', { id, ids: [e], to: 'last' });
  await other.call('data.importText', { name: 'export.json', text: JSON.stringify(data) });
  expect(await order(id, other)).toBe('feabd');
});
