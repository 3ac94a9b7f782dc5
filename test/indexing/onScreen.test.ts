import { utimesSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { type TestLibrary, temporaryLibrary } from '../support/library.ts';
import { giveModel, hasModel } from '../support/model.ts';

/** Four photos in each folder, which is more than are under way at once. Left alone, the newest come first. */
async function writeYears(library: TestLibrary) {
  for (const [index, folder] of ['2019', '2020/trip', '2021'].entries()) {
    for (const number of [0, 1, 2, 3]) {
      const name = `${folder}/${number}.jpg`;
      await library.write(name, { seed: 4 * index + number });
      utimesSync(library.at(name), 1e9 + index, 1e9 + index);
    }
  }
}

test('the open folder is read first, and then all the rest', async () => {
  const library = temporaryLibrary({ mode: 'watch' });
  await writeYears(library);
  await library.call('index.pause', { stage: 'photos', paused: true });
  const { id } = await library.call('folders.add', { path: library.photos });
  await expect.poll(() => library.call('status', {})).toMatchObject({ pending: 12, scanning: false });
  await library.call('index.prefer', { ids: [], folder: { id, subpath: '2020' } });
  await library.call('index.pause', { stage: 'photos', paused: false });
  await library.index();

  const inOrderRead = Object.entries(await library.list()).sort(([, one], [, other]) => one.id - other.id);
  expect(inOrderRead).toHaveLength(12);
  expect(inOrderRead[0][0]).toMatch(/^2020/);
});

test.skipIf(!hasModel)('a model describes the photos on screen first, and then all the rest', async () => {
  const library = temporaryLibrary();
  await writeYears(library);
  await library.index('classic');
  const shown = Object.values(await library.list()).filter(({ path }) => path.includes('trip'));
  await library.reopen(() => giveModel(library.libraryFolder));
  await library.call('index.prefer', { ids: [9999, ...shown.map(({ id }) => id)] });
  await library.index('learned');

  const derived = new Database(libraryPathsIn(library.libraryFolder).derived, { readonly: true });
  const table = derived.prepare("SELECT name FROM sqlite_schema WHERE name GLOB 'subject_v*'").pluck().get();
  const keys = derived.prepare(`SELECT key FROM ${table} ORDER BY sequence`).pluck().all();
  derived.close();
  expect(keys).toHaveLength(12);
  expect(shown.map(({ pictureKey }) => pictureKey)).toContain(keys[0]);
});
