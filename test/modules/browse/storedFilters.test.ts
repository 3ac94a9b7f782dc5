// A filter that was saved or remembered still works after the library has changed.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findTag } from '../../../src/main/hosts/cli/lookup.ts';
import { libraryPathsIn } from '../../../src/main/library/libraryPaths.ts';
import { dateError, rangeError, withPossibleDates } from '../../../src/shared/dates.ts';
import { temporaryLibrary } from '../../support/library.ts';

async function trips() {
  const library = temporaryLibrary();
  const names = ['Trips/Rome/a.jpg', 'Trips/Rome/b.jpg', 'Trips/Rome/Forum/c.jpg', 'Trips/d.jpg', 'Home/e.jpg'];
  for (const [seed, name] of names.entries()) await library.write(name, { seed, width: 32, height: 32 });
  await library.index();
  const [{ id }] = await library.call('folders.list', {});
  const photoId = await library.id('Home/e.jpg');
  const current = (filter) => library.call('filters.current', { filter });
  return {
    library,
    call: library.call,
    id,
    photoId,
    current,
    folderFor: async (subpath: string) => (await current({ folder: { id, subpath } })).folder?.subpath,
    save: (filter) =>
      library.call('searches.save', {
        name: 'Saved',
        search: { kind: 'examples', query: { like: [{ source: { photoId } }] } },
        filter,
      }),
    async move(from: string, to: string) {
      renameSync(library.at(from), library.at(to));
      await library.index();
    },
  };
}

test('a filter and a saved search follow a folder through renames and moves, and back', async () => {
  const { library, call, id, folderFor, save, move } = await trips();
  await save({ folder: { id, subpath: 'Trips/Rome' }, minRating: 0 });
  await move('Trips/Rome', 'Trips/Roma');
  await move('Trips', 'Home/Travel');
  await library.reopen();
  expect(await Promise.all(['Trips', 'Trips/Rome', 'Trips/Roma/Forum', 'Home'].map(folderFor))).toEqual([
    'Home/Travel',
    'Home/Travel/Roma',
    'Home/Travel/Roma/Forum',
    'Home',
  ]);
  const [{ filter }] = await call('searches.list', {});
  expect(filter).toEqual({ folder: { id, subpath: 'Home/Travel/Roma' }, minRating: 0 });

  await move('Home/Travel', 'Trips');
  expect(await folderFor('Home/Travel/Roma')).toBe('Trips/Roma');
});

test('a folder that is only emptied stays, and a deleted one gives way to the nearest above it', async () => {
  const { library, call, id, current, folderFor, move } = await trips();
  await move('Trips/Rome/Forum/c.jpg', 'Home/c.jpg');
  expect(await folderFor('Trips/Rome/Forum')).toBe('Trips/Rome/Forum');

  await move('Trips/Rome/a.jpg', 'Home/a.jpg');
  rmSync(library.at('Trips/Rome'), { recursive: true });
  await library.index();
  expect(await folderFor('Trips/Rome')).toBe('Trips');

  await call('folders.remove', { id });
  expect(await current({ folder: { id, subpath: 'Trips' }, favourite: true })).toEqual({ favourite: true });
});

test('a filter follows a folder into another watched folder, and a watched folder into one around it', async () => {
  const { library, call, id, current } = await trips();
  const other = join(library.base, 'outer/other');
  mkdirSync(other, { recursive: true });
  const added = await call('folders.add', { path: other });
  renameSync(library.at('Trips/Rome'), join(other, 'Rome'));
  await library.index();
  expect(await current({ folder: { id, subpath: 'Trips/Rome' } })).toEqual({
    folder: { id: added.id, subpath: 'Rome' },
  });
  const outer = await call('folders.add', { path: join(library.base, 'outer') });
  expect(await current({ folder: { id: added.id } })).toEqual({ folder: { id: outer.id, subpath: 'other' } });
});

test('a filter follows a merged tag, widens from a deleted one, and drops a deleted album', async () => {
  const { library, call, photoId, current } = await trips();
  for (const tag of ['Roma', 'Places/Italy/Rome']) await call('tags.add', { ids: [photoId], tag });
  const [roma, libraryPaths, italy, rome] = await Promise.all(
    ['Roma', 'Places', 'Places/Italy', 'Places/Italy/Rome'].map(
      async (path) => (await findTag(library.engine, path)).id,
    ),
  );
  const { id: albumId } = await call('albums.create', { name: 'Best' });
  const filter = { tagIds: [roma], albumId };

  await call('tags.rename', { id: roma, to: 'Places/Italy/Rome' });
  expect(await current(filter)).toEqual({ tagIds: [rome], albumId });
  await call('history.undo', {});
  expect(await current(filter)).toEqual(filter);
  await call('history.redo', {});
  await call('tags.delete', { id: italy });
  expect(await current(filter)).toEqual({ tagIds: [libraryPaths], albumId });
  await call('tags.delete', { id: libraryPaths });
  await call('albums.delete', { id: albumId });
  expect(await current(filter)).toEqual({});
});

test('a saved search with an impossible date still runs, from a library and from an export', async () => {
  const { library, call, save } = await trips();
  const [stored, possible] = [
    { from: '2023-02-30', to: '2999-04-31' },
    { from: '2023-03-01', to: '2999-04-30' },
  ];
  const { id } = await save({});
  await library.reopen(() => {
    const connection = new Sqlite(libraryPathsIn(library.libraryFolder).database);
    connection.prepare('UPDATE searches SET filter = ?').run(JSON.stringify(stored));
    connection.close();
  });
  const [{ filter }] = await call('searches.list', {});
  expect([filter, (await library.names(filter)).length]).toEqual([possible, 5]);

  const path = join(library.base, 'export.json');
  await call('data.export', { path });
  const data = JSON.parse(readFileSync(path, 'utf8'));
  data.searches[0].filter = stored;
  writeFileSync(path, JSON.stringify(data));
  await call('searches.delete', { id });
  await call('data.import', { path });
  expect(await call('searches.list', {})).toMatchObject([{ filter: possible }]);
});

test('any stored range becomes a possible one, and a possible one stays as it is', async () => {
  const date = fc
    .tuple(fc.constantFrom('2023', '2024'), fc.constantFrom('02', '04', '12'), fc.constantFrom('01', '29', '30', '31'))
    .chain((parts) => fc.constantFrom(1, 2, 3, 3, 3).map((count) => parts.slice(0, count).join('-')));
  const errorOf = (range) => dateError(range.from) ?? dateError(range.to) ?? rangeError(range);
  await fc.assert(
    fc.property(fc.record({ from: date, to: date }), (stored) => {
      expect(errorOf(withPossibleDates(stored))).toBeUndefined();
      if (!errorOf(stored)) expect(withPossibleDates(stored)).toEqual(stored);
    }),
    { numRuns: 500 },
  );
  expect(errorOf({ from: '2024-02-29', to: '2024' })).toBeUndefined();
});
