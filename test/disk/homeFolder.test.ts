import { expect, test } from 'vitest';
import { isIgnoredPath } from '../../src/main/indexing/scanning/ignored.ts';
import { temporaryLibrary } from '../support/library.ts';

const OWN = ['Pictures/Library/reading-room.jpg', 'Pictures/apple/pie.jpg'];
const OF_PROGRAMS = ['AppData/Local/cache.jpg', 'Applications/Paint.app/Contents/icon.jpg'];
const DROPBOX = 'Library/CloudStorage/Dropbox';
const OF_MACOS = ['Library/Application Support/Mail/avatar.jpg', `${DROPBOX}/Library/trip.jpg`];

async function homeWith(...names: string[]) {
  const library = temporaryLibrary();
  for (const [seed, name] of names.entries()) await library.write(name, { seed });
  return library;
}

test('adding the home folder passes over programs and their data, but not a Library of the user’s own', async () => {
  const library = await homeWith(...OWN, ...OF_PROGRAMS, 'Library/shelves.jpg');
  await library.index();
  expect(await library.names()).toEqual(['Library/shelves.jpg', ...OWN]);
});

test('the Library of macOS is neither scanned nor watched, but a cloud drive in it can be added beside the home folder', async () => {
  const library = await homeWith(...OWN, ...OF_MACOS);
  const isIgnored = (name: string) => isIgnoredPath(library.photos, library.at(name), library.libraryFolder);
  expect([...OWN, ...OF_MACOS].filter(isIgnored)).toEqual(OF_MACOS);

  await library.index();
  expect(await library.names()).toEqual(OWN);
  await library.call('folders.add', { path: library.at(DROPBOX) });
  await library.index();
  expect(await library.call('folders.list', {})).toHaveLength(2);
  expect(await library.names()).toContain(`${DROPBOX}/Library/trip.jpg`);
});
