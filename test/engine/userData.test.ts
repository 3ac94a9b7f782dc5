import { copyFileSync, cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryLibrary } from '../support/library.ts';
import { writeFile, writePhoto } from '../support/pictures.ts';

test('all that the user made crosses to a library on another machine, and a second import changes nothing', async () => {
  const from = temporaryLibrary();
  await from.write('x/a.jpg', { seed: 1 });
  await from.write('left behind.jpg', { seed: 2 });
  copyFileSync(from.at('x/a.jpg'), from.at('twin.jpg'));
  await from.index();
  const [a, left] = [await from.id('x/a.jpg'), await from.id('left behind.jpg')];
  await from.call('tags.add', { ids: [a, left], tag: 'Places/Rome' });
  await from.call('photos.rate', { ids: [a], rating: 5 });
  await from.call('photos.favourite', { ids: [a], favourite: true });
  const album = await from.call('albums.create', { name: 'Best', ids: [a] });
  const outside = await from.call('pictures.import', {
    file: { path: await writePhoto(join(from.base, 'outside.jpg'), { seed: 9 }) },
  });
  const search = { kind: 'examples', query: { like: [{ source: { photoId: a } }, { source: outside.source }] } };
  await from.call('searches.save', { name: 'Mine', search, filter: { albumId: album.id } });
  const path = join(from.base, 'export.json');
  expect(await from.call('data.export', { path })).toEqual({ photos: 2 });

  const to = temporaryLibrary();
  await to.write('0 first.jpg', { seed: 5 });
  await to.index();
  await to.call('albums.create', { name: 'Takes the first id' });
  cpSync(from.photos, to.photos, { recursive: true, filter: (source) => !source.includes('left behind') });
  await to.index();
  for (const _ of [1, 2]) expect(await to.call('data.import', { path })).toMatchObject({ changed: 1, unmatched: 1 });

  const photos = await to.list();
  expect(photos['x/a.jpg']).toMatchObject({
    rating: 5,
    favourite: true,
    tags: [{ path: 'Places/Rome' }],
    albums: [{ name: 'Best' }],
  });
  expect(photos['twin.jpg']).toMatchObject({ rating: 0, tags: [] });
  const searches = await to.call('searches.list', {});
  expect(searches).toMatchObject([
    { search: { query: { like: [{ source: { photoId: photos['x/a.jpg'].id } }, { source: outside.source }] } } },
  ]);
  expect(await to.names(searches[0].filter)).toEqual(['x/a.jpg']);
  expect(await to.engine.picture('example', outside.source.outsideId)).toMatchObject({ mimeType: 'image/jpeg' });
});

test('export never overwrites, and import names what is wrong with a file', async () => {
  const library = temporaryLibrary();
  const file = (text) => writeFile(join(library.base, 'data.json'), text);
  await expect(library.call('data.export', { path: file('precious') })).rejects.toThrow(/already exists/);
  expect(readFileSync(join(library.base, 'data.json'), 'utf8')).toBe('precious');

  await expect(library.call('data.import', { path: file('{"a":') })).rejects.toThrow(/not JSON/);
  await expect(library.call('data.import', { path: file('[]') })).rejects.toThrow(/not an export/);
  await expect(library.call('data.import', { path: file('{"tessera":99}') })).rejects.toThrow(/newer/);
  await expect(library.call('data.import', { path: file('\uFEFF{"tessera":1}') })).rejects.toThrow(/folders/);
});
