import { mkdirSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { writePhoto } from '../../support/pictures.ts';
import { setUpCli } from './conversation.ts';

const { at, ask, run } = setUpCli();

test('an album is ordered, given a cover and filed', async () => {
  for (const [seed, name] of [...'abcd'].entries()) await writePhoto(at(`photos/${name}.jpg`), { seed });
  await ask('index', 'photos', '--features', 'classic');
  const paths = (letters: string) => [...letters].map((letter) => `photos/${letter}.jpg`);
  await ask('album', 'add', 'Best', ...paths('abc'));

  expect(await ask('album', 'order', 'Best', ...paths('cb'))).toEqual({ changed: 2 });
  expect(await ask('album', 'order', 'Best', ...paths('c'))).toEqual({ changed: 0 });
  expect(await ask('album', 'order', 'Best', ...paths('ad'))).toEqual({
    error: 'Not all of these photos are in Best.',
  });
  const { photos } = await ask('list', '--album', 'Best', '--sort', 'manual');
  expect(photos.map(({ path }) => basename(path))).toEqual(['c.jpg', 'b.jpg', 'a.jpg']);

  expect(await ask('album', 'cover', 'Best', ...paths('a'))).toEqual({ changed: 1 });
  await ask('album', 'move', 'Best', 'Work/2024');
  expect(await ask('album', 'list')).toEqual({ albums: [{ name: 'Best', photos: 3, folder: 'Work/2024' }] });
  await ask('album', 'move', 'Best');
  expect(await ask('album', 'list')).toEqual({ albums: [{ name: 'Best', photos: 3 }] });
});

test('indexing a folder that holds only an Apple Photos library says what to do', async () => {
  mkdirSync(at('Pictures/Photos Library.photoslibrary'), { recursive: true });
  const { stdout } = await run('index', 'Pictures', '--features', 'classic');
  expect(stdout).toMatch(/Passed over .*Photos Library\.photoslibrary\n[\s\S]*Export Unmodified Originals/);
});
