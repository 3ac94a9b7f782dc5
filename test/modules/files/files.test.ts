import { existsSync, readdirSync, readFileSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { temporaryLibrary } from '../../support/library.ts';
import { drawScene, writeFile } from '../../support/pictures.ts';

test('export copies or resizes, and never overwrites', async () => {
  const library = temporaryLibrary();
  await library.write('x/a.jpg', { seed: 1 });
  await library.write('y/a.jpg', { seed: 2 });
  await library.index();
  const ids = [await library.id('x/a.jpg'), await library.id('y/a.jpg')];
  const folder = join(library.base, 'out');
  writeFile(join(folder, 'a.jpg'), 'precious');

  const copies = await library.call('files.export', { ids, folder });
  expect(copies.written.toSorted()).toEqual([join(folder, 'a (2).jpg'), join(folder, 'a (3).jpg')]);
  expect(copies.written.map((path) => readFileSync(path))).toContainEqual(readFileSync(library.at('x/a.jpg')));
  const small = await library.call('files.export', { ids: [ids[0]], folder, longSide: 60 });
  expect(await sharp(small.written[0]).metadata()).toMatchObject({ width: 60, height: 40 });
  expect(readFileSync(join(folder, 'a.jpg'), 'utf8')).toBe('precious');
});

test('a trashed photo leaves at once, and comes back with its marks', async () => {
  const library = temporaryLibrary();
  await library.write('a.jpg');
  await library.index();
  const ids = [await library.id('a.jpg')];
  await library.call('photos.rate', { ids, rating: 2 });

  expect(await library.call('files.trash', { ids })).toEqual({ trashed: 1, failures: [] });
  expect(await library.names()).toEqual([]);
  renameSync(join(library.trashFolder, 'a.jpg'), library.at('a.jpg'));
  await library.index();
  expect(await library.names({ minRating: 2 })).toEqual(['a.jpg']);
});

test('a file that the trash refuses stays where it is', async () => {
  const library = temporaryLibrary({ trash: () => Promise.reject(new Error('This drive has no trash.')) });
  const path = await library.write('a.jpg');
  await library.index();
  expect(await library.call('files.trash', { ids: [await library.id('a.jpg')] })).toEqual({
    trashed: 0,
    failures: [{ path, reason: 'This drive has no trash.' }],
  });
  expect([existsSync(path), await library.names()]).toEqual([true, ['a.jpg']]);
});

test('another picture that has taken a photo’s name since the last scan is not trashed in its place', async () => {
  const library = temporaryLibrary();
  const path = await library.write('a.jpg', { seed: 1, takenAt: '2024-06-01T10:00:00' });
  await library.write('touched.jpg', { seed: 3 });
  await library.index('classic');
  const ids = [await library.id('a.jpg'), await library.id('touched.jpg')];
  renameSync(await library.write('new.jpg', { seed: 2, takenAt: '2025-01-01T10:00:00' }), path);
  utimesSync(library.at('touched.jpg'), 1e9, 1e9);

  expect(await library.call('files.trash', { ids })).toEqual({
    trashed: 1,
    failures: [{ path, reason: expect.stringContaining('Another picture has taken its name') }],
  });
  expect(readdirSync(library.photos)).toEqual(['a.jpg']);
});

test('a pasted picture is taken in, and one that is no picture is refused by its name', async () => {
  const library = temporaryLibrary();
  const base64 = (await drawScene().png().toBuffer()).toString('base64');
  expect(await library.call('pictures.import', { file: { name: 'pasted.png', base64 } })).toMatchObject({
    source: { outsideId: expect.any(String) },
    name: 'pasted.png',
    width: 240,
  });
  await expect(library.call('pictures.import', { file: { name: 'notes.txt', base64: btoa('hello') } })).rejects.toThrow(
    /^notes.txt: /,
  );
  await expect(library.call('pictures.import', { file: { path: library.at('none.jpg') } })).rejects.toThrow(
    /none.jpg: It does not exist/,
  );
});

test('a photo that was just deleted fails alone in the viewer, however many were opened before it', async () => {
  const library = temporaryLibrary();
  const names = Array.from({ length: 40 }, (_, seed) => `${seed}.jpg`);
  for (const [seed, name] of names.entries()) await library.write(name, { seed, width: 32, height: 24 });
  await library.index('classic');
  const open = async (name) => library.engine.picture('full', String(await library.id(name)));
  for (const name of names.slice(0, 24)) await open(name);

  // Vitest fails the run on a rejection that has no handler, which would end the engine's thread.
  for (const name of names.slice(24)) {
    rmSync(library.at(name));
    await expect(open(name)).rejects.toThrow(`${name}: It does not exist.`);
  }
  expect((await open(names[0])).path).toBe(library.at(names[0]));
});
