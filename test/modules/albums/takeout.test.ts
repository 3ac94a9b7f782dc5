import { cpSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { type TestLibrary, temporaryLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';

const PART = 'Takeout/Google Photos';
const record = (title: unknown, timestamp = '1560000000') => JSON.stringify({ title, date: { timestamp } });

async function albumsOf(library: TestLibrary) {
  const albums = await library.call('albums.list', {});
  const files = async (albumId: number) => Object.values(await library.list({ albumId })).map(({ name }) => name);
  return Object.fromEntries(await Promise.all(albums.map(async ({ id, name }) => [name, (await files(id)).sort()])));
}

test('a Takeout’s albums become albums once, under their real titles', async () => {
  const library = temporaryLibrary();
  const folders = {
    [`${PART}/Gary_s birthday/metadata.json`]: record("Gary's birthday"),
    [`${PART}/Rom/Metadaten.json`]: JSON.stringify({ albumData: { title: 'Rom', date: { timestamp: '1' } } }),
    [`${PART}/Rom(1)/métadonnées.json`]: JSON.stringify({ title: 'Rom' }),
    [`${PART}/Photos from 2019/metadata.json`]: record('Photos from 2019'),
    [`${PART}/Untitled/metadata.json`]: record(''),
    [`${PART}/Broken/metadata.json`]: '{"title": ',
    'Data set/metadata.json': JSON.stringify({ title: 'Not an album' }),
  };
  for (const [seed, [path, json]] of Object.entries(folders).entries()) {
    writeFile(library.at(path), json);
    await library.write(`${path}/../${seed}.jpg`, { seed });
  }
  await library.write('Takeout 2/Google Photos/Gary_s birthday/7.jpg', { seed: 7 });
  expect(await library.index('classic')).toMatchObject({ problems: 0 });
  const albums = await albumsOf(library);
  expect(Object.keys(albums)).toEqual(["Gary's birthday", 'Rom', 'Rom (2)']);
  expect(albums["Gary's birthday"]).toEqual(['0.jpg', '7.jpg']);
  const [folder] = await library.call('albumFolders.list', {});
  const [birthday, ...others] = await library.call('albums.list', {});
  expect([folder.name, birthday.folderId]).toEqual(['Google Photos', folder.id]);

  // What the user does to them stays, when the Takeout moves, grows or comes a second time.
  for (const { id } of others) await library.call('albums.delete', { id });
  await library.call('albums.rename', { id: birthday.id, name: 'Party' });
  await library.call('albums.remove', { id: birthday.id, ids: [await library.id(`${PART}/Gary_s birthday/0.jpg`)] });
  await library.write(`${PART}/Gary_s birthday/8.jpg`, { seed: 8 });
  await library.write(`${PART}/Rom/9.jpg`, { seed: 9 });
  renameSync(library.at('Takeout'), library.at('Takeout old'));
  await library.reopen();
  await library.index('classic');

  // So it does in a new library, whether that meets the Takeout or the JSON export first.
  const json = { name: 'data.json', text: (await library.call('data.exportText', {})).text };
  for (const isIndexedFirst of [true, false]) {
    const other = temporaryLibrary();
    await other.call('folders.add', { path: library.photos });
    if (isIndexedFirst) await other.index('classic');
    const before = await albumsOf(other);
    await other.call('data.importText', json);
    await other.call('history.undo', {});
    expect(await albumsOf(other)).toEqual(before);
    for (const _ of [1, 2]) await other.call('data.importText', json);
    await other.index('classic');
    expect(await albumsOf(other)).toEqual({ Party: ['7.jpg', '8.jpg'] });
  }

  cpSync(library.at('Takeout old'), library.at('Takeout again'), { recursive: true });
  await library.index('classic');
  expect(await albumsOf(library)).toEqual({ Party: ['7.jpg', '8.jpg'] });
});

test('a Takeout that is unpacked into a watched folder gets its albums unasked', async () => {
  const library = temporaryLibrary({ mode: 'watch' });
  await library.write(`${PART}/Sea/a.jpg`);
  await library.index('classic');
  writeFile(library.at(`${PART}/Sea/metadata.json`), record('Sea'));
  await expect.poll(() => albumsOf(library)).toEqual({ Sea: ['a.jpg'] });
});

test('an Apple Photos library is named while it is all that a folder holds', async () => {
  const library = temporaryLibrary();
  await library.write('Mac/Photos Library.photoslibrary/originals/0/a.jpg');
  const { id } = await library.call('folders.add', { path: library.photos });
  expect(await library.call('folders.appleLibraries', { filter: { folder: { id, subpath: '..' } } })).toEqual([]);
  expect(await library.call('folders.appleLibraries', {})).toEqual([library.at('Mac/Photos Library.photoslibrary')]);
  await library.write('Exported/a.jpg');
  await library.index('classic');
  expect(await library.call('folders.appleLibraries', {})).toEqual([]);
});
