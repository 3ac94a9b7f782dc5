import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { openDatabase } from '../../src/main/library/open.ts';
import { temporaryLibrary } from '../support/library.ts';

test('listings, the text index and exports show what the view says, and reading a file again does not undo it', async () => {
  const library = temporaryLibrary();
  await library.write('a.jpg', { takenAt: '2020-01-01T10:00:00', seed: 1 });
  await library.write('b.jpg', { takenAt: '2021-01-01T10:00:00', seed: 2 });
  await library.index();
  const [a, b] = [await library.id('a.jpg'), await library.id('b.jpg')];
  await library.call('photos.correct', { ids: [a], date: '2022-02-02T10:00:00', caption: 'Harbour' });
  await library.reopen(() => {
    openDatabase(libraryPathsIn(library.libraryFolder))
      .connection.exec('UPDATE photos SET metadata_version = 1')
      .close();
  });
  await library.index();

  expect((await library.call('photos.layout', {})).ids).toEqual([a, b]);
  expect(await library.list({ from: '2022', text: 'harbour' })).toMatchObject({
    'a.jpg': { takenAt: '2022-02-02T10:00:00', caption: 'Harbour' },
  });
  const folder = join(library.base, 'out');
  await library.call('files.export', { ids: [a], folder, longSide: 100 });
  const { xmp } = await sharp(readFileSync(join(folder, 'a.jpg'))).metadata();
  expect(String(xmp)).toContain('Harbour');
});

test('only migrations and writers name the table of what files say', () => {
  const source = join(import.meta.dirname, '../../src/main');
  const readers = readdirSync(source, { recursive: true, encoding: 'utf8' }).filter(
    (name) =>
      name.endsWith('.ts') &&
      !name.includes('migrations') &&
      /(FROM|JOIN) (main\.)?photo_facts/.test(readFileSync(join(source, name), 'utf8')),
  );
  expect(readers).toEqual([join('library', 'metadata.ts')]);
});
