// Marks follow the picture, never the name.
import { copyFileSync, readFileSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { cameraFiles } from '../media/jpegWithPreview.ts';
import { temporaryLibrary } from '../support/library.ts';
import { drawScene, writeFile } from '../support/pictures.ts';
import { EDITS, editOf, missingTags, replaceFile, tag, tagsAfterScan } from './support.ts';

const NOON = '2020-01-01T12:00:00';

async function taggedPhoto(takenAt?: string) {
  const library = temporaryLibrary();
  const path = await library.write('a.jpg', { seed: 1, takenAt });
  utimesSync(path, new Date(2005, 0, 1), new Date(2005, 0, 1));
  await library.index();
  await tag(library, 'a.jpg', 'A');
  return { library, path, tags: () => tagsAfterScan(library) };
}

describe.for([
  ['dated', NOON],
  ['undated', undefined],
])('a %s photo', ([, takenAt]) => {
  test.for(Object.entries(EDITS))('that is %s keeps its id, marks and date', async ([, edit]) => {
    const { library, path, tags } = await taggedPhoto(takenAt);
    const before = (await library.list())['a.jpg'];
    replaceFile(path, await editOf(path, edit));
    expect(await tags()).toEqual({ 'a.jpg': 'A' });
    expect((await library.list())['a.jpg']).toMatchObject({ id: before.id, takenAt: before.takenAt });
  });

  test.for(['at once', 'after a scan'])('merges with its edit that is moved over it, %s', async (when) => {
    const { library, path, tags } = await taggedPhoto(takenAt);
    const { takenAt: date } = (await library.list())['a.jpg'];
    await library.call('photos.rate', { ids: [await library.id('a.jpg')], rating: 5 });
    writeFile(library.at('a-edited.jpg'), await editOf(path));
    expect(await tags()).toEqual({ 'a.jpg': 'A', 'a-edited.jpg': '' });
    await tag(library, 'a-edited.jpg', 'Edit');
    if (when === 'after a scan') {
      rmSync(path);
      await library.index();
    }
    renameSync(library.at('a-edited.jpg'), path);
    expect(await tags()).toEqual({ 'a.jpg': 'A,Edit' });
    expect((await library.list())['a.jpg']).toMatchObject({ rating: 5, takenAt: date });
    expect(await missingTags(library)).toEqual([]);
  });

  test('that is deleted returns as its edit, some scans later', async () => {
    const { library, path, tags } = await taggedPhoto(takenAt);
    const edit = await editOf(path, EDITS.trimmed);
    rmSync(path);
    expect(await tags()).toEqual({});
    expect(await missingTags(library)).toEqual(['a.jpg: A']);
    writeFile(path, edit);
    expect(await tags()).toEqual({ 'a.jpg': 'A' });
    expect(await missingTags(library)).toEqual([]);
  });

  test('keeps its marks when its capture time is changed and it is renamed at once', async () => {
    const { library, path, tags } = await taggedPhoto(takenAt);
    await library.write('2021/renamed.jpg', { seed: 1, takenAt: '2021-02-03T04:05:06' });
    rmSync(path);
    expect(await tags()).toEqual({ '2021/renamed.jpg': 'A' });
  });

  test('does not pass its marks to another picture that takes its name', async () => {
    const { library, path, tags } = await taggedPhoto(takenAt);
    const original = readFileSync(path);
    // On most file systems the new file gets the inode of the deleted one.
    rmSync(path);
    await library.write('a.jpg', { seed: 2 });
    expect(await tags()).toEqual({ 'a.jpg': '' });
    expect(await missingTags(library)).toEqual(['a.jpg: A']);
    writeFile(library.at('back.jpg'), original);
    expect(await tags()).toEqual({ 'a.jpg': '', 'back.jpg': 'A' });
  });

  test('does not merge with another photo that is moved or copied over it', async () => {
    const { library, path, tags } = await taggedPhoto(takenAt);
    await library.write('b.jpg', { seed: 2 });
    await library.write('c.jpg', { seed: 3 });
    await library.index();
    await tag(library, 'b.jpg', 'B');
    renameSync(library.at('b.jpg'), path);
    expect(await tags()).toEqual({ 'a.jpg': 'B', 'c.jpg': '' });
    copyFileSync(library.at('c.jpg'), path);
    expect(await tags()).toEqual({ 'a.jpg': '', 'c.jpg': '' });
    expect(await missingTags(library)).toEqual(['a.jpg: A', 'a.jpg: B']);
  });

  test('is known again when the edit that replaces it is copied slowly', async () => {
    const { path, tags } = await taggedPhoto(takenAt);
    const edit = await editOf(path);
    replaceFile(path, edit.subarray(0, edit.length * 0.4));
    await tags();
    writeFile(path, edit);
    expect(await tags()).toEqual({ 'a.jpg': 'A' });
  });
});

test('an edit under another name is the photo only with its capture time', async () => {
  for (const [takenAt, expected] of [
    [NOON, 'A'],
    [undefined, ''],
  ]) {
    const { library, path, tags } = await taggedPhoto(takenAt);
    writeFile(library.at('edit.jpg'), await editOf(path));
    rmSync(path);
    expect(await tags()).toEqual({ 'edit.jpg': expected });
  }
});

test('a camera’s file keeps its marks when it loses its preview, its capture time and its name at once', async () => {
  const library = temporaryLibrary();
  const path = writeFile(library.at('a.jpg'), (await cameraFiles()).whole);
  await library.index();
  await tag(library, 'a.jpg', 'A');
  writeFile(library.at('later/b.jpg'), (await cameraFiles({ second: '30' })).bare);
  rmSync(path);
  expect(await tagsAfterScan(library)).toEqual({ 'later/b.jpg': 'A' });
});

test('a file that is edited in place and renamed is known by its inode', async () => {
  const { library, path, tags } = await taggedPhoto();
  writeFile(path, await editOf(path));
  renameSync(path, library.at('b.jpg'));
  expect(await tags()).toEqual({ 'b.jpg': 'A' });
});

test('another picture written into the very file is the photo, unless its capture time is against it', async () => {
  const { library, tags } = await taggedPhoto(NOON);
  await library.write('a.jpg', { seed: 2, takenAt: NOON });
  expect(await tags()).toEqual({ 'a.jpg': 'A' });
  await library.write('a.jpg', { seed: 3, takenAt: '2024-05-05T10:00:00' });
  expect(await tags()).toEqual({ 'a.jpg': '' });
});

test('a frame of a burst passes nothing to the other frames when it is deleted or replaced', async () => {
  const library = temporaryLibrary();
  const frame = async (name: string, speck: number, second: string) => {
    const dot = {
      input: { create: { width: 3, height: 3, channels: 3, background: 'black' } } as const,
      left: speck,
      top: 9,
    };
    const exif = { IFD2: { DateTimeOriginal: `2020:01:01 12:00:${second}` } };
    writeFile(library.at(name), await drawScene().composite([dot]).withExif(exif).jpeg().toBuffer());
  };
  await Promise.all([frame('1.jpg', 10, '00'), frame('2.jpg', 50, '00'), frame('3.jpg', 90, '01')]);
  await library.index();
  await tag(library, '1.jpg', 'Blurry');
  await tag(library, '3.jpg', 'Third');
  rmSync(library.at('1.jpg'));
  rmSync(library.at('3.jpg'));
  await Promise.all([frame('later.jpg', 130, '00'), frame('3.jpg', 170, '02')]);
  expect(await tagsAfterScan(library)).toEqual({ '2.jpg': '', 'later.jpg': '', '3.jpg': '' });
});

test('thousands of identical files that move together each keep their own marks', async () => {
  const library = temporaryLibrary();
  const bytes = await drawScene({ width: 48, height: 32 }).jpeg().toBuffer();
  for (let index = 0; index < 1500; index++) writeFile(library.at(`before/${index}.jpg`), bytes);
  await library.index();
  await tag(library, 'before/777.jpg', 'One');
  renameSync(library.at('before'), library.at('after'));
  await library.index();
  expect(await library.names({ text: 'one' })).toEqual(['after/777.jpg']);
});

describe('Missing', () => {
  test('lists the marks that wait, with a thumbnail, and relinks or forgets them undoably', async () => {
    const { library, path, tags } = await taggedPhoto();
    const id = await library.id('a.jpg');
    await library.call('photos.rate', { ids: [id], rating: 3 });
    await library.call('albums.create', { name: 'Best', ids: [id] });
    await library.write('unmarked.jpg', { seed: 3 });
    await library.index();
    for (const name of ['a.jpg', 'unmarked.jpg']) rmSync(library.at(name));
    await library.write('b.jpg', { seed: 2 });
    expect(await library.index()).toMatchObject({ photos: 1, missing: 1 });
    expect(await library.call('missing.list', {})).toMatchObject([
      { id, path, rating: 3, tags: ['A'], albums: ['Best'] },
    ]);
    expect(readFileSync((await library.engine.picture('thumbnail', String(id))).path).length).toBeGreaterThan(0);

    const relink = { id, photoId: await library.id('b.jpg') };
    await library.call('missing.relink', relink);
    expect((await library.list())['b.jpg']).toMatchObject({
      rating: 3,
      tags: [{ path: 'A' }],
      albums: [{ name: 'Best' }],
    });
    await expect(library.call('missing.relink', relink)).rejects.toThrow(/no longer missing/);
    await library.call('history.undo', {});
    expect(await tags()).toEqual({ 'b.jpg': '' });

    expect(await library.call('missing.forget', { ids: [id, relink.photoId] })).toMatchObject({ changed: 1 });
    expect(await library.call('status', {})).toMatchObject({ missing: 0 });
    await library.call('history.undo', {});
    expect(await library.call('missing.list', {})).toMatchObject([{ id, rating: 3, tags: ['A'] }]);
  });
});

/** Changes the closed library's database. */
const runSql = (library: ReturnType<typeof temporaryLibrary>, sql: string) =>
  library.reopen(() => new Database(join(library.libraryFolder, 'library.sqlite')).exec(sql).close());

test('a trashed copy passes no marks to a later edit of the photo that was kept', async () => {
  const { library, path, tags } = await taggedPhoto(NOON);
  const copy = writeFile(library.at('copy.jpg'), await editOf(path, EDITS.reduced));
  await library.index();
  await tag(library, 'copy.jpg', 'Rejected');
  await runSql(library, "UPDATE photos SET trashed = 1 WHERE name = 'copy.jpg'");
  renameSync(copy, join(library.trashFolder, 'copy.jpg'));
  await library.index();
  writeFile(library.at('a-edited.jpg'), await editOf(path));
  expect(await tags()).toEqual({ 'a.jpg': 'A', 'a-edited.jpg': '' });
});

test('a photo as release 0.1.0 stored it keeps its marks when a field and its name change at once', async () => {
  const { library, path, tags } = await taggedPhoto(NOON);
  await runSql(library, 'UPDATE photos SET pixel_checksum = NULL, coded_checksum = NULL, born = NULL');
  const [bytes, comment] = [readFileSync(path), Buffer.from([0xff, 0xfe, 0, 3, 0x21])];
  writeFile(library.at('b.jpg'), Buffer.concat([bytes.subarray(0, 2), comment, bytes.subarray(2)]));
  rmSync(path);
  expect(await tags()).toEqual({ 'b.jpg': 'A' });
});

test('so does a camera’s file with a preview, which that release did not use', async () => {
  const library = temporaryLibrary();
  const path = writeFile(library.at('a.jpg'), (await cameraFiles()).bare);
  await library.index();
  await tag(library, 'a.jpg', 'A');
  await runSql(library, 'UPDATE photos SET coded_checksum = NULL, metadata_version = 1');
  writeFile(library.at('b.jpg'), (await cameraFiles({ second: '30' })).whole);
  rmSync(path);
  expect(await tagsAfterScan(library)).toEqual({ 'b.jpg': 'A' });
});

test('many identical photos that are copied and later deleted all pass their marks on', async () => {
  const { library, path, tags } = await taggedPhoto(NOON);
  const names = Array.from({ length: 20 }, (_, index) => `${index}.jpg`);
  for (const name of names) writeFile(library.at(`old/${name}`), readFileSync(path));
  await library.index();
  for (const name of names) await tag(library, `old/${name}`, 'Old');
  for (const name of names) writeFile(library.at(`new/${name}`), readFileSync(path));
  await library.index();
  rmSync(library.at('old'), { recursive: true });
  expect(await tags()).toEqual({ 'a.jpg': 'A', ...Object.fromEntries(names.map((name) => [`new/${name}`, 'Old'])) });
  expect(await missingTags(library)).toEqual([]);
});
