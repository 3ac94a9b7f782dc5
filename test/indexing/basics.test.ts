import { existsSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { temporaryLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';

test('indexes a folder: size, date, thumbnail and tree, with the originals untouched', async () => {
  const library = temporaryLibrary();
  const path = await library.write('2024/Rome/a.jpg', { seed: 1, takenAt: '2024-06-01T14:03:00' });
  await library.write('2024/b.JPG', { seed: 2, width: 100, height: 200 });
  utimesSync(library.at('2024/b.JPG'), new Date(2001, 1, 3, 4, 5, 6), new Date(2001, 1, 3, 4, 5, 6));
  const [bytes, { mtimeMs }] = [readFileSync(path), statSync(path)];

  expect(await library.index()).toMatchObject({ photos: 2, pending: 0, problems: 0, offline: 0, progress: [] });
  const photos = await library.list();
  expect(photos['2024/Rome/a.jpg']).toMatchObject({ width: 240, height: 160, takenAt: '2024-06-01T14:03:00' });
  expect(photos['2024/b.JPG']).toMatchObject({ width: 100, height: 200, takenAt: '2001-02-03T04:05:06' });
  expect(await sharp(photos['2024/b.JPG'].thumbnail).metadata()).toMatchObject({ width: 100, height: 200 });
  expect(await library.call('folders.list', {})).toMatchObject([
    { photos: 2, children: [{ name: '2024', photos: 2, children: [{ subpath: '2024/Rome', photos: 1 }] }] },
  ]);
  expect([readFileSync(path), statSync(path).mtimeMs]).toEqual([bytes, mtimeMs]);
});

test('a bad file is listed with its reason, stops nothing, and is tried again when it changes', async () => {
  const library = temporaryLibrary();
  await library.write('good.jpg');
  writeFile(library.at('empty.jpg'), '');
  writeFile(library.at('text.jpg'), 'not a picture');
  writeFile(library.at('notes.txt'), 'some notes');

  expect(await library.index()).toMatchObject({ photos: 1, problems: 2, skipped: 1 });
  expect(await library.call('problems.list', {})).toEqual([
    { path: library.at('empty.jpg'), kind: 'unreadable', reason: expect.stringMatching(/empty/) },
    { path: library.at('text.jpg'), kind: 'unreadable', reason: expect.stringMatching(/picture/) },
  ]);
  await library.write('text.jpg', { seed: 2 });
  rmSync(library.at('empty.jpg'));
  expect(await library.index()).toMatchObject({ photos: 2, problems: 0 });
});

test('deleted thumbnails and descriptors are made again', async () => {
  const library = temporaryLibrary();
  await library.write('a.jpg');
  await library.index();
  const { id, thumbnail } = (await library.list())['a.jpg'];

  await library.reopen(() => {
    for (const name of ['thumbnails', 'derived.sqlite']) rmSync(join(library.libraryFolder, name), { recursive: true });
  });
  await library.index();
  expect(existsSync(thumbnail)).toBe(true);
  expect(await library.id('a.jpg')).toBe(id);

  rmSync(thumbnail);
  expect(await library.engine.picture('thumbnail', String(id))).toEqual({ path: thumbnail, mimeType: 'image/jpeg' });
  expect(existsSync(thumbnail)).toBe(true);
});

test('while watching, added, changed and removed files show by themselves', async () => {
  const library = temporaryLibrary({ mode: 'watch' });
  const topics = new Set();
  library.engine.onEvent(
    (event) => event.type === 'changed' && event.topics.forEach((topic) => void topics.add(topic)),
  );
  await library.write('a.jpg', { seed: 1 });
  await library.call('folders.add', { path: library.photos });
  await expect.poll(() => library.names()).toEqual(['a.jpg']);

  await library.write('new/deep/b.jpg', { seed: 2 });
  await expect.poll(() => library.names()).toEqual(['a.jpg', 'new/deep/b.jpg']);
  await library.write('a.jpg', { seed: 3, width: 300 });
  await expect.poll(async () => (await library.list())['a.jpg'].width).toBe(300);
  rmSync(library.at('new'), { recursive: true });
  await expect.poll(() => library.names()).toEqual(['a.jpg']);
  expect(topics).toContain('photos');
});
