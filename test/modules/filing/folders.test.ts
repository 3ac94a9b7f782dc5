import { chmodSync, existsSync, mkdirSync, readdirSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { flatten } from '../../../src/shared/trees.ts';
import { type TestLibrary, temporaryLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';
import { expectScanToFindNothing, filesIn, folderIn, idsOf, otherDrive, xmpRating } from './support.ts';

async function sidebarOf(library: TestLibrary) {
  const roots = await library.call('folders.list', {});
  return roots.flatMap((root) => flatten(root.children).map(({ subpath, photos }) => `${subpath} ${photos}`));
}

test('a new folder is listed while it is empty, and only an empty one is deleted', async () => {
  const library = temporaryLibrary();
  await library.write('a.jpg');
  await library.index('classic');
  const parent = await folderIn(library);

  const { folder } = await library.call('filing.makeFolder', { parent, name: 'Rome' });
  await library.call('filing.makeFolder', { parent, name: 'rome' });
  await library.index('classic');
  expect(await sidebarOf(library)).toEqual(['Rome 0', 'rome (2) 0']);
  await library.call('history.undo', {});
  expect([await sidebarOf(library), readdirSync(library.photos).sort()]).toEqual([['Rome 0'], ['Rome', 'a.jpg']]);
  for (const name of ['', '..', 'a/b', 'CON', 'x.', 'node_modules'])
    await expect(library.call('filing.makeFolder', { parent, name })).rejects.toMatchObject({ code: 'invalid-input' });

  const ids = await idsOf(library, 'a.jpg');
  await library.call('filing.move', { ids, to: folder });
  await expect(library.call('filing.deleteFolder', { folder })).rejects.toThrow(/holds files/);
  await library.call('filing.move', { ids, to: parent });
  await library.call('filing.deleteFolder', { folder });
  expect([await sidebarOf(library), existsSync(library.at('Rome'))]).toEqual([[], false]);
  await library.call('history.undo', {});
  expect(await sidebarOf(library)).toEqual(['Rome 0']);
});

test('a folder is renamed and moved with all that it holds, also to another drive', async (context) => {
  const library = temporaryLibrary();
  const drive = otherDrive(context);
  await library.write('trip/a.jpg');
  await library.write('trip/day 1/b.jpg', { seed: 2 });
  await library.write('trip 2/c.jpg', { seed: 3 });
  writeFile(library.at('trip/a.jpg.xmp'), xmpRating(3));
  chmodSync(writeFile(library.at('trip/.notes'), 'mine'), 0o600);
  mkdirSync(library.at('trip/empty'));
  symlinkSync('.notes', library.at('trip/link'));
  await library.index('classic');
  const to = await library.call('folders.add', { path: drive });
  const [before, trip, ids] = [
    filesIn(library.photos),
    filesIn(library.at('trip')),
    await idsOf(library, 'trip/a.jpg', 'trip/day 1/b.jpg'),
  ];
  const filter = { folder: await folderIn(library, 'trip/day 1') };
  const search = { kind: 'examples' as const, query: { like: [{ source: { photoId: ids[0] } }] } };
  await library.call('searches.save', { name: 'Day 1', search, filter });
  const savedFolder = async () => (await library.call('searches.list', {}))[0].filter.folder;

  const folder = await folderIn(library, 'trip');
  await expect(library.call('filing.moveFolder', { folder, to: filter.folder })).rejects.toThrow(/into itself/);
  expect(await library.call('filing.moveFolder', { folder, to: await folderIn(library) })).toMatchObject({
    changed: 0,
  });
  const renamed = await library.call('filing.renameFolder', { folder, name: 'Trip 2' });
  expect(renamed.label).toBe('Renamed “trip” to “Trip 2 (2)”');
  expect(await sidebarOf(library)).toEqual(['trip 2 1', 'Trip 2 (2) 2', 'Trip 2 (2)/day 1 1']);
  await expectScanToFindNothing(library);

  expect(await library.call('filing.moveFolder', { folder: renamed.folder, to })).toMatchObject({
    changed: 1,
    failures: [],
  });
  const moved = join(drive, 'Trip 2 (2)');
  expect([readdirSync(library.photos), readdirSync(drive), filesIn(moved)]).toEqual([['trip 2'], ['Trip 2 (2)'], trip]);
  expect([readlinkSync(join(moved, 'link')), statSync(join(moved, '.notes')).mode & 0o777]).toEqual(['.notes', 0o600]);
  expect(await savedFolder()).toEqual({ id: to.id, subpath: 'Trip 2 (2)/day 1' });
  await expectScanToFindNothing(library);

  for (const _ of [1, 2]) await library.call('history.undo', {});
  expect([filesIn(library.photos), readdirSync(drive), existsSync(library.at('trip/empty'))]).toEqual([
    before,
    [],
    true,
  ]);
  expect([await idsOf(library, 'trip/a.jpg', 'trip/day 1/b.jpg'), await savedFolder()]).toEqual([ids, filter.folder]);
  await expectScanToFindNothing(library);
});

test('a watched folder can be renamed, but not moved', async () => {
  const library = temporaryLibrary();
  await library.write('in/a.jpg');
  await library.index('classic');
  const folder = await folderIn(library);
  await expect(library.call('filing.moveFolder', { folder, to: { ...folder, subpath: 'in' } })).rejects.toThrow(
    /inside a watched/,
  );

  await library.call('filing.renameFolder', { folder, name: 'Photos' });
  expect(await library.call('folders.list', {})).toMatchObject([{ path: join(library.base, 'Photos'), photos: 1 }]);
  await expectScanToFindNothing(library);
  await library.call('history.undo', {});
  expect(await library.names()).toEqual(['in/a.jpg']);
});

test('a restore finds a watched folder that has been renamed since the backup', async () => {
  const library = temporaryLibrary();
  await library.write('a.jpg');
  await library.index('classic');
  const ids = await idsOf(library, 'a.jpg');
  await library.call('photos.rate', { ids, rating: 4 });
  const [backup] = await library.call('backups.make', {});
  await library.call('filing.renameFolder', { folder: await folderIn(library), name: 'Renamed' });

  await library.call('backups.restore', { name: backup.name });
  await library.call('index.run', {});
  expect(await library.call('photos.details', { ids })).toMatchObject([
    { path: join(library.base, 'Renamed', 'a.jpg'), online: true, rating: 4 },
  ]);
});
