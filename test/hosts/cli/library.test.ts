import { existsSync, readFileSync, renameSync } from 'node:fs';
import { basename } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { writeFile, writePhoto } from '../../support/pictures.ts';
import { setUpCli } from './conversation.ts';

const { at, run, ask } = setUpCli();
const [rome, paris, home] = ['photos/trips/rome.jpg', 'photos/trips/paris.jpg', 'photos/home.jpg'];
const listed = async (...filters: string[]) =>
  (await ask('list', ...filters)).photos.map(({ path }) => basename(path, '.jpg'));

beforeAll(async () => {
  await writePhoto(at(rome), { seed: 1, takenAt: '2024-06-01T14:03:00', camera: 'Leica Q' });
  await writePhoto(at(paris), { seed: 2, takenAt: '2023-01-05T09:00:00' });
  await writePhoto(at(home), { seed: 3, takenAt: '2020-03-01T10:00:00' });
  await ask('index', 'photos');
});

test('list gives the documented fields, with ratings and nested tags', async () => {
  expect(await ask('tag', 'add', 'Places/Rome', rome, rome)).toEqual({ changed: 1 });
  expect(await ask('rate', '4', rome, paris)).toEqual({ changed: 2 });
  const [photo] = (await ask('list')).photos;
  expect(photo).toEqual({
    ...{ path: at(rome), kind: 'photo', width: 240, height: 160, takenAt: '2024-06-01T14:03:00', gps: null },
    ...{ rating: 4, tags: ['Places/Rome'], thumbnail: expect.any(String), online: true },
  });
  expect(existsSync(photo.thumbnail)).toBe(true);
});

test('one unknown photo stops the whole edit', async () => {
  expect((await ask('rate', '1', rome, 'photos/none.jpg')).error).toContain(at('photos/none.jpg'));
  expect((await ask('info', rome)).photos).toMatchObject([{ rating: 4, camera: 'Leica Q' }]);
});

test('albums are made on first use, and can be emptied, renamed and deleted', async () => {
  expect(await ask('album', 'add', 'Best', rome, home)).toEqual({ changed: 2 });
  expect(await ask('album', 'add', 'best', paris)).toEqual({ changed: 1 });
  expect(await ask('album', 'remove', 'Best', rome)).toEqual({ changed: 1 });
  await ask('album', 'create', 'Spare');
  await ask('album', 'rename', 'Best', 'Keepers');
  await ask('album', 'delete', 'Spare');
  expect(await ask('album', 'list')).toEqual({ albums: [{ name: 'Keepers', photos: 2 }] });
});

test('each filter narrows the list, and they combine', async () => {
  await ask('favourite', 'add', home, rome);
  await ask('favourite', 'remove', rome);
  expect(await listed('--folder', 'photos/trips')).toEqual(['rome', 'paris']);
  expect(await listed('--album', 'Keepers')).toEqual(['paris', 'home']);
  expect(await listed('--tag', 'places')).toEqual(['rome']);
  expect(await listed('--favourite')).toEqual(['home']);
  expect(await listed('--min-rating', '4', '--to', '2023')).toEqual(['paris']);
  expect(await listed('--from', '2023-02')).toEqual(['rome']);
  expect(await listed('--type', 'png,heic')).toEqual([]);
  expect(await listed('--text', 'leica')).toEqual(['rome']);
  expect(await listed('--sort', 'name')).toEqual(['home', 'paris', 'rome']);
  expect(await listed('--sort', 'name', '--reverse')).toEqual(['rome', 'paris', 'home']);
});

test('tags are removed, merged and deleted', async () => {
  await ask('tag', 'add', 'Roma', paris, home);
  expect(await ask('tag', 'remove', 'Roma', home)).toEqual({ changed: 1 });
  await ask('tag', 'rename', 'Roma', 'Places/Rome');
  await ask('tag', 'add', 'Spare', home);
  await ask('tag', 'delete', 'Spare');
  expect((await ask('tag', 'list')).tags).toEqual([
    { name: 'Places', photos: 2 },
    { name: 'Places/Rome', photos: 2 },
  ]);
});

test("the user's data moves to another library", async () => {
  expect(await ask('export', 'mine.json')).toEqual({ photos: 3 });
  expect(await ask('export', 'mine.json')).toHaveProperty('error');
  await ask('--library', 'second', 'index', 'photos/trips');
  expect(await ask('--library', 'second', 'import', 'mine.json')).toMatchObject({ unmatched: 1 });
  expect(await listed('--library', 'second', '--tag', 'Places/Rome', '--min-rating', '4')).toEqual(['rome', 'paris']);
});

test('sidecars and copies are written on request', async () => {
  expect(await ask('sidecars', rome)).toEqual({ written: 1, failures: [], conflicts: [] });
  expect(await ask('set', 'pair-raw-with-jpeg', 'off')).toEqual({ writeSidecars: false, pairRawWithJpeg: false });
  const { written } = await ask('copy', 'out', home);
  expect(readFileSync(written[0])).toEqual(readFileSync(at(home)));
});

test('copy starts from a preset, which other options change', async () => {
  const options = ['--preset', 'client zip', '--size', '60', '--format', 'webp', '--pattern', '{year} {n}'];
  const { presets } = await ask('preset', 'save', 'Blog', ...options);
  expect(presets.at(-1)).toMatchObject({ name: 'Blog', builtIn: false, longSide: 60, zip: true, place: false });
  expect(await ask('copy', 'sent', rome, home, '--preset', 'Blog', '--name', 'Trip')).toEqual({
    written: [at('sent/Trip.zip')],
    failures: [],
    packed: 2,
  });
  expect((await ask('copy', 'sent', rome, home, '--preset', 'Blog', '--no-zip', '--oldest-first')).written).toEqual(
    ['sent/2020 1.webp', 'sent/2024 2.webp'].map((name) => at(name)),
  );
  expect((await ask('copy', 'sent', rome, '--size', '60')).written).toEqual([at('sent/rome.jpg')]);
  await ask('preset', 'delete', 'Blog');
  expect((await ask('copy', 'sent', rome, '--preset', 'Blog')).error).toContain('no preset named');
});

test('a backup brings back what was there', async () => {
  // A command that edits makes the day's backup as it ends.
  expect((await run('rate', '2', home)).stdout).toMatch(/1 photo.*2 stars/);
  const [{ name }] = (await ask('backup', 'list')).backups;
  await ask('rate', '5', home);
  expect(await ask('backup', 'restore', name)).toMatchObject({ photos: 3 });
  expect((await ask('info', home)).photos[0].rating).toBe(2);
});

test('a problem file is listed, and read on a retry', async () => {
  writeFile(at('photos/late.jpg'), 'not yet a picture');
  await ask('index');
  expect((await ask('problems')).problems).toMatchObject([{ path: at('photos/late.jpg'), kind: 'unreadable' }]);
  await writePhoto(at('photos/late.jpg'), { seed: 4 });
  expect(await ask('problems', 'retry')).toMatchObject({ photos: 4, problems: [] });
});

test('a moved folder is offline until it is located, and keeps its tags', async () => {
  renameSync(at('photos'), at('moved'));
  expect(await ask('index')).toMatchObject({ photos: 4, offline: 4 });
  expect(await ask('folder', 'list')).toEqual({ folders: [{ path: at('photos'), photos: 4, online: false }] });
  expect(await ask('folder', 'locate', 'photos', 'moved')).toMatchObject({ photos: 4, offline: 0 });
  expect(await listed('--tag', 'Places', '--folder', 'moved')).toEqual(['rome', 'paris']);
});

test('removing a folder says what would be forgotten, and needs --yes', async () => {
  expect((await ask('folder', 'remove', 'moved/trips')).error).toContain('only a part');
  expect((await ask('folder', 'remove', 'moved')).error).toContain('3 rated photos, 2 tagged photos');
  await ask('folder', 'remove', 'moved', '--yes');
  expect(await listed()).toEqual([]);
});
