import { copyFileSync, cpSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { temporaryLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';

/** `a.jpg` is tagged A, rated and in an album; `b.jpg` is tagged B. */
async function markedLibrary(mode: 'once' | 'watch' = 'once') {
  const library = temporaryLibrary({ mode });
  await library.write('trip/a.jpg', { seed: 1, takenAt: '2020-01-01T10:00:00' });
  await library.write('trip/b.jpg', { seed: 2 });
  await library.write('other.jpg', { seed: 3 });
  await library.index();
  const [a, b] = [await library.id('trip/a.jpg'), await library.id('trip/b.jpg')];
  await library.call('tags.add', { ids: [a], tag: 'A' });
  await library.call('tags.add', { ids: [b], tag: 'B' });
  await library.call('photos.rate', { ids: [a], rating: 4 });
  await library.call('albums.create', { name: 'Best', ids: [a] });
  const tags = async () =>
    Object.fromEntries(
      Object.entries(await library.list()).map(([name, { tags }]) => [name, tags.map((tag) => tag.path).join()]),
    );
  const settlesAs = async (expected) => {
    if (mode === 'once') await library.index();
    await expect.poll(tags).toEqual({ 'other.jpg': '', ...expected });
  };
  const move = (from, to) => renameSync(library.at(from), library.at(to));
  return { library, settlesAs, move };
}

const MARKS_OF_A = { rating: 4, albums: [{ name: 'Best' }] };

describe.for(['once', 'watch'] as const)('in %s mode', (mode) => {
  test('a renamed file and a moved folder keep their marks, with no new decoding', async () => {
    const { library, settlesAs, move } = await markedLibrary(mode);
    const { thumbnail, id } = (await library.list())['trip/a.jpg'];
    const written = statSync(thumbnail);

    move('trip/a.jpg', 'trip/renamed.jpg');
    await settlesAs({ 'trip/renamed.jpg': 'A', 'trip/b.jpg': 'B' });
    mkdirSync(library.at('2020'));
    move('trip', '2020/rome');
    await settlesAs({ '2020/rome/renamed.jpg': 'A', '2020/rome/b.jpg': 'B' });
    await library.index();

    expect((await library.list())['2020/rome/renamed.jpg']).toMatchObject({ id, ...MARKS_OF_A });
    expect(statSync(thumbnail)).toMatchObject({ ino: written.ino, mtimeMs: written.mtimeMs });
  });

  test('a copy is a new photo, and takes the marks over once the original is deleted', async () => {
    const { library, settlesAs } = await markedLibrary(mode);
    cpSync(library.at('trip'), library.at('copy'), { recursive: true });
    await settlesAs({ 'trip/a.jpg': 'A', 'trip/b.jpg': 'B', 'copy/a.jpg': '', 'copy/b.jpg': '' });
    rmSync(library.at('trip'), { recursive: true });
    await settlesAs({ 'copy/a.jpg': 'A', 'copy/b.jpg': 'B' });
    expect((await library.list())['copy/a.jpg']).toMatchObject(MARKS_OF_A);
  });

  test('a deleted file leaves, and its marks return with it under any name', async () => {
    const { library, settlesAs } = await markedLibrary(mode);
    renameSync(library.at('trip/a.jpg'), join(library.base, 'away.jpg'));
    await settlesAs({ 'trip/b.jpg': 'B' });
    copyFileSync(join(library.base, 'away.jpg'), library.at('back.jpg'));
    await settlesAs({ 'back.jpg': 'A', 'trip/b.jpg': 'B' });
  });

  test('a copy that stalls half-way is right once it completes', async () => {
    const { library, settlesAs } = await markedLibrary(mode);
    const bytes = readFileSync(library.at('trip/a.jpg'));
    writeFile(library.at('slow.jpg'), bytes.subarray(0, bytes.length * 0.6));
    await settlesAs({ 'trip/a.jpg': 'A', 'trip/b.jpg': 'B', 'slow.jpg': '' });
    expect((await library.list())['slow.jpg'].damaged).toBe(true);

    writeFile(library.at('slow.jpg'), bytes);
    rmSync(library.at('trip/a.jpg'));
    await settlesAs({ 'trip/b.jpg': 'B', 'slow.jpg': 'A' });
    await expect.poll(async () => (await library.list())['slow.jpg'].damaged).toBe(false);
  });
});

test('two files that swap names take their marks along', async () => {
  const { settlesAs, move } = await markedLibrary();
  move('trip/a.jpg', 'held');
  move('trip/b.jpg', 'trip/a.jpg');
  move('held', 'trip/b.jpg');
  await settlesAs({ 'trip/a.jpg': 'B', 'trip/b.jpg': 'A' });
});

test('an editor’s save keeps the marks and brings a new thumbnail, even by way of an empty file', async () => {
  const { library, settlesAs } = await markedLibrary();
  const before = (await library.list())['trip/a.jpg'];
  writeFile(library.at('trip/a.jpg'), '');
  await settlesAs({ 'trip/b.jpg': 'B' });
  await library.write('trip/a.jpg', { seed: 9, width: 90 });
  await settlesAs({ 'trip/a.jpg': 'A', 'trip/b.jpg': 'B' });

  const after = (await library.list())['trip/a.jpg'];
  expect(after).toMatchObject({ id: before.id, width: 90, ...MARKS_OF_A });
  expect(after.thumbnail).not.toBe(before.thumbnail);
});

test('an edit that keeps the size and the time of the file is still noticed', async () => {
  const { library } = await markedLibrary();
  const path = library.at('other.jpg');
  const original = readFileSync(path);
  const stamp = async (byte) => {
    writeFile(path, Buffer.concat([original, Buffer.of(byte)]));
    utimesSync(path, 1000, 1000);
    await library.index();
    return (await library.list())['other.jpg'].pictureKey;
  };
  expect(await stamp(1)).not.toBe(await stamp(2));
});

test('a later file under a deleted photo’s name gets its marks only if it is the same shot', async () => {
  const { library, settlesAs } = await markedLibrary();
  rmSync(library.at('trip'), { recursive: true });
  await settlesAs({});
  await library.write('trip/a.jpg', { seed: 7, takenAt: '2020-01-01T10:00:00' });
  await library.write('trip/b.jpg', { seed: 8, takenAt: '2024-05-05T10:00:00' });
  await settlesAs({ 'trip/a.jpg': 'A', 'trip/b.jpg': '' });
});

test('a copy with marks of its own keeps to them when the original goes', async () => {
  const { library, settlesAs } = await markedLibrary();
  copyFileSync(library.at('trip/a.jpg'), library.at('copy.jpg'));
  await library.index();
  await library.call('tags.add', { ids: [await library.id('copy.jpg')], tag: 'Own' });
  rmSync(library.at('trip/a.jpg'));
  await settlesAs({ 'copy.jpg': 'Own', 'trip/b.jpg': 'B' });
});

test('a photo without a date of its own keeps its place in time when it is moved by copying', async () => {
  const { library } = await markedLibrary();
  utimesSync(library.at('other.jpg'), new Date(2005, 0, 1), new Date(2005, 0, 1));
  await library.index();
  copyFileSync(library.at('other.jpg'), library.at('moved.jpg'));
  rmSync(library.at('other.jpg'));
  await library.index();
  expect((await library.list())['moved.jpg'].takenAt).toBe('2005-01-01T00:00:00');
});
