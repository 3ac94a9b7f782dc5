// What release 0.1.0 wrote opens whole. All is asked through the engine's calls, since the schema moves on.
import { readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { type TestLibrary, temporaryLibrary } from '../support/library.ts';
import { unpackRelease } from './release.ts';

/** Tags are in lower case, because `Holiday` and `holiday` have become one. */
const marks = (rating = 0, tags: string[] = [], albums: string[] = [], favourite = false) => ({
  rating,
  tags,
  albums,
  favourite,
});
const ON_SHOW = {
  'rome.jpg': marks(5, ['holiday', 'places/italy/rome'], ['Best'], true),
  'paris.jpg': marks(3, ['holiday'], ['Best']),
  'alps.jpg': marks(4, ['holiday', 'places/zürich'], ['Best'], true),
  // The file itself says four stars, Sea and Unwanted.
  'cleared.jpg': marks(0, ['sea']),
  'kept.jpg': marks(0, ['after the backup']),
  'kept too.jpg': marks(),
};
const AWAY = { 'deleted.jpg': marks(2, ['gone'], ['Best'], true), 'dog.jpg': marks(1, ['gone'], ['Best']) };

async function releasedLibrary(beforeOpening?: (library: TestLibrary) => void) {
  const library = temporaryLibrary();
  await library.reopen(() => {
    unpackRelease(library.base);
    beforeOpening?.(library);
  });
  return library;
}

/** Unpacking gave every file a new inode and new times. This makes them the ones that the library knows. */
function asIfNeverMoved({ base, libraryFolder }: TestLibrary) {
  const db = new Sqlite(libraryPathsIn(libraryFolder).database);
  const folders = { 1: 'photos', 2: 'unplugged', 3: 'removed' };
  const statOf = (folderId, subpath, name) =>
    statSync(join(base, folders[folderId], subpath, name), { throwIfNoEntry: false });
  db.function('stat', (field, folderId, subpath, name) => statOf(folderId, subpath, name)?.[field] ?? 0);
  db.exec(`
    UPDATE directories SET inode = stat('ino', folder_id, subpath, '');
    UPDATE photos SET inode = stat('ino', folder_id, subpath, name);
    UPDATE files SET inode = stat('ino', folder_id, subpath, name),
      modified = stat('mtimeMs', folder_id, subpath, name), changed = stat('ctimeMs', folder_id, subpath, name)`);
  db.close();
}

function removeSidecars({ photos }: TestLibrary) {
  for (const name of readdirSync(photos, { recursive: true, encoding: 'utf8' }))
    if (name.endsWith('.xmp')) rmSync(join(photos, name));
}

async function marksOf(library: TestLibrary) {
  return Object.fromEntries(
    Object.values(await library.list()).map(({ name, rating, tags, albums, favourite }) => [
      name,
      marks(
        rating,
        tags.map(({ path }) => path.toLowerCase()).sort(),
        albums.map(({ name }) => name),
        favourite,
      ),
    ]),
  );
}

async function bringBackWhatIsAway(library: TestLibrary) {
  renameSync(join(library.base, 'deleted.jpg'), library.at('deleted.jpg'));
  renameSync(join(library.base, 'unplugged'), join(library.base, 'offline'));
  for (const name of ['photos', 'offline', 'removed'])
    await library.call('folders.add', { path: join(library.base, name) });
  return library.index();
}

async function expectSearchesAndDecisions(library: TestLibrary) {
  const [rome, paris, kept] = await Promise.all(['rome.jpg', 'trip/paris.jpg', 'kept.jpg'].map(library.id));
  const saved = Object.fromEntries((await library.call('searches.list', {})).map((each) => [each.name, each]));
  const [source, outside] = [{ photoId: rome }, { outsideId: expect.any(String) }];
  expect(saved).toMatchObject({
    Examples: {
      search: {
        query: { like: [{ source }, { source: outside }], unlike: [{ source: { photoId: kept } }], off: ['hue'] },
      },
    },
    Layout: { search: { query: { source: outside } } },
    Pattern: {
      search: {
        query: { source, region: { quadrants: { '00': 0.9, '01': 0.1 } }, anywhere: true, like: [{ photoId: paris }] },
      },
    },
    Subimage: {
      search: { query: { source } },
      filter: { favourite: true, types: ['jpeg'], from: '2024', to: '2024-06' },
    },
  });
  const keptByFilter = {
    Examples: ['alps.jpg', 'paris.jpg', 'rome.jpg'],
    Layout: ['alps.jpg', 'paris.jpg', 'rome.jpg'],
    Pattern: ['kept too.jpg', 'paris.jpg'],
    Subimage: ['alps.jpg'],
  };
  for (const [name, { search, filter }] of Object.entries(saved)) {
    expect((await library.names(filter)).map((path) => basename(path)).sort()).toEqual(keptByFilter[name]);
    expect((await library.call(`search.${search.kind}`, { query: search.query as never, filter })).matches).not.toEqual(
      [],
    );
  }
  expect((await library.call('albums.list', {})).map(({ name }) => name)).toEqual(['Best', 'Empty']);
  expect((await library.call('duplicates.find', {})).groups).toEqual([]);
}

test.for([
  ['where it was written', asIfNeverMoved],
  ['copied to another disk', undefined],
  ['without the sidecars that would hide a loss', removeSidecars],
] as const)('a library of 0.1.0 opens whole, %s', async ([, prepare]) => {
  const library = await releasedLibrary(prepare);
  expect(await marksOf(library)).toEqual(ON_SHOW);
  expect(await library.call('index.run', {})).toMatchObject({
    photos: 6,
    offline: 1,
    pending: 0,
    problems: 0,
    recovery: null,
  });
  expect(await marksOf(library)).toEqual(ON_SHOW);
  expect(await library.names({ text: 'italy' })).toEqual(['rome.jpg']);
  await expectSearchesAndDecisions(library);

  expect(await library.call('folders.list', {})).toMatchObject([
    { name: 'offline', online: false },
    { name: 'photos', online: true },
  ]);
  const settings = await library.call('settings.get', {});
  expect(settings).toMatchObject({ theme: 'dark', pairRawWithJpeg: true, writeSidecars: true });
  expect(await library.names(JSON.parse(settings.view).view.filter)).toHaveLength(3);

  expect(await bringBackWhatIsAway(library)).toMatchObject({ photos: 8, offline: 0 });
  expect(await marksOf(library)).toEqual({ ...ON_SHOW, ...AWAY });

  // The sidecars that were still to write are written as the engine closes.
  await library.reopen();
  expect(readFileSync(library.at('kept.jpg.xmp'), 'utf8')).toContain('After the backup');
  expect(readFileSync(join(library.base, 'offline/alps.jpg.xmp'), 'utf8')).toContain('Zürich');
  await library.index();
  expect(await marksOf(library)).toEqual({ ...ON_SHOW, ...AWAY });
});

test('a backup of 0.1.0 restores whole', async () => {
  const library = await releasedLibrary(removeSidecars);
  const backups = await library.call('backups.list', {});
  expect(backups).toMatchObject([{ reason: 'before-upgrade' }, { reason: 'daily' }]);
  await library.call('settings.set', { writeSidecars: false, pairRawWithJpeg: false, theme: 'light' });
  await library.call('photos.rate', { ids: (await library.call('photos.layout', {})).ids, rating: 1 });

  await library.call('backups.restore', { name: backups[1].name });
  await bringBackWhatIsAway(library);
  expect(await marksOf(library)).toEqual({ ...ON_SHOW, ...AWAY, 'kept.jpg': marks() });
  expect(await library.call('settings.get', {})).toMatchObject({ pairRawWithJpeg: true, theme: 'light' });
  await expectSearchesAndDecisions(library);
});

test('an export of 0.1.0 imports whole into a new library', async () => {
  const library = await releasedLibrary((released) => {
    rmSync(released.libraryFolder, { recursive: true });
    removeSidecars(released);
  });
  await bringBackWhatIsAway(library);
  expect(await library.call('data.import', { path: join(library.base, 'export.json') })).toMatchObject({
    unmatched: 0,
  });
  // An export leaves out the photos of a removed folder.
  expect(await marksOf(library)).toEqual({ ...ON_SHOW, ...AWAY, 'dog.jpg': marks() });
  await expectSearchesAndDecisions(library);
});
