import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryLibrary } from '../../support/library.ts';
import { writeFile, writePhoto } from '../../support/pictures.ts';

async function taggedLibrary(options = {}) {
  const library = temporaryLibrary(options);
  await library.write('trip/a.jpg', { seed: 1 });
  await library.write('b.jpg', { seed: 2 });
  await library.index();
  await library.call('tags.add', { ids: [await library.id('trip/a.jpg')], tag: 'Kept' });
  const [{ id: folderId }] = await library.call('folders.list', {});
  const tagged = async () => Object.values(await library.list({ text: 'kept' })).map(({ path }) => path);
  return { library, folderId, tagged, away: join(library.base, 'away') };
}

test.for(['missing', 'empty'])('a folder that is %s is offline, and nothing is redone on its return', async (state) => {
  const { library, away, tagged } = await taggedLibrary();
  const { thumbnail, id } = (await library.list())['b.jpg'];
  const { mtimeMs } = statSync(thumbnail);
  renameSync(library.photos, away);
  if (state === 'empty') mkdirSync(library.photos);

  expect(await library.index()).toMatchObject({ photos: 2, offline: 2, pending: 0, problems: 0 });
  expect(await library.call('folders.list', {})).toMatchObject([{ online: false, photos: 2 }]);
  expect((await library.engine.picture('thumbnail', String(id))).path).toBe(thumbnail);
  await expect(library.engine.picture('full', String(id))).rejects.toMatchObject({ code: 'offline' });

  renameSync(away, library.photos);
  expect(await library.index()).toMatchObject({ photos: 2, offline: 0 });
  expect(await tagged()).toEqual([library.at('trip/a.jpg')]);
  expect(statSync(thumbnail).mtimeMs).toBe(mtimeMs);
});

test('while watching, a drive that goes and returns is noticed, and is watched again', async () => {
  const { library, away } = await taggedLibrary({ mode: 'watch' });
  renameSync(library.photos, away);
  await expect.poll(() => library.call('status', {})).toMatchObject({ photos: 2, offline: 2 });
  renameSync(away, library.photos);
  await expect.poll(() => library.call('status', {})).toMatchObject({ photos: 2, offline: 0 });
  await library.write('trip/c.jpg', { seed: 3 });
  await expect.poll(() => library.names()).toContain('trip/c.jpg');
});

test('a linked drive inside a watched folder goes offline by itself', async () => {
  const { library, away } = await taggedLibrary();
  const drive = join(library.base, 'drive');
  await writePhoto(join(drive, 'deep/c.jpg'), { seed: 3 });
  symlinkSync(drive, library.at('linked'));
  await library.index();

  renameSync(drive, away);
  expect(await library.index()).toMatchObject({ photos: 3, offline: 1 });
  renameSync(away, drive);
  expect(await library.index()).toMatchObject({ photos: 3, offline: 0 });
});

test('Locate folder relinks a drive under another path, and refuses the wrong folder', async () => {
  const { library, folderId, away, tagged } = await taggedLibrary();
  cpSync(library.photos, away, { recursive: true });
  rmSync(library.photos, { recursive: true });
  await library.index();

  await expect(library.call('folders.locate', { id: folderId, path: library.trashFolder })).rejects.toThrow(
    /does not hold/,
  );
  await library.call('folders.locate', { id: folderId, path: away });
  expect(await library.index()).toMatchObject({ photos: 2, offline: 0 });
  expect(await tagged()).toEqual([join(away, 'trip/a.jpg')]);
});

test('a renamed folder that is added anew, not located, still brings its marks', async () => {
  const { library, away, tagged } = await taggedLibrary();
  renameSync(library.photos, away);
  await library.call('folders.add', { path: away });
  expect(await library.index()).toMatchObject({ photos: 2, offline: 0 });
  expect(await tagged()).toEqual([join(away, 'trip/a.jpg')]);
});

test('one watched folder inside another shows each photo once, whichever comes first', async () => {
  const { library, folderId, tagged } = await taggedLibrary();
  expect(await library.call('folders.add', { path: library.at('trip') })).toEqual({ id: folderId, subpath: 'trip' });

  await writePhoto(join(library.base, 'outer.jpg'), { seed: 5 });
  await library.call('folders.add', { path: library.base });
  // The library's own folder, with its thumbnails, now lies inside the watched one.
  expect(await library.index()).toMatchObject({ photos: 3, problems: 0 });
  expect(await library.call('folders.list', {})).toMatchObject([{ path: library.base }]);
  expect(await tagged()).toEqual([library.at('trip/a.jpg')]);
});

test('links that loop, or lead to what is already indexed, add nothing', async () => {
  const { library } = await taggedLibrary();
  await writePhoto(join(library.base, 'elsewhere/c.jpg'), { seed: 3 });
  symlinkSync(library.photos, library.at('trip/up'));
  symlinkSync(library.base, library.at('above'));
  symlinkSync(library.at('self'), library.at('self'));
  symlinkSync(library.at('b.jpg'), library.at('alias.jpg'));
  for (const name of ['one', 'two']) symlinkSync(join(library.base, 'elsewhere'), library.at(name));

  for (const _ of [1, 2]) expect(await library.index()).toMatchObject({ photos: 3, problems: 0, offline: 0 });
});

test('hidden files, trash and other programs’ libraries are passed over, also by the watcher', async () => {
  const { library } = await taggedLibrary({ mode: 'watch' });
  const bytes = readFileSync(library.at('b.jpg'));
  for (const name of [
    '._a.jpg',
    '@eaDir/a.jpg',
    '.Trash-1000/a.jpg',
    '$RECYCLE.BIN/a.jpg',
    'My.photoslibrary/a.jpg',
    'x.lrdata/a.jpg',
  ]) {
    writeFile(library.at(name), bytes);
  }
  writeFile(library.at('last.jpg'), bytes);
  await expect.poll(() => library.names()).toEqual(['b.jpg', 'last.jpg', 'trip/a.jpg']);
  expect(await library.index()).toMatchObject({ photos: 3, problems: 0, skipped: 0 });
});

test.skipIf(process.platform !== 'linux')('a name that is not UTF-8 is reported', async () => {
  const { library } = await taggedLibrary();
  const latin1 = (name) => Buffer.from(library.at(name), 'latin1');
  writeFileSync(latin1('café.jpg'), readFileSync(library.at('b.jpg')));
  mkdirSync(latin1('été'));
  for (const _ of [1, 2]) expect(await library.index()).toMatchObject({ photos: 2, problems: 2 });
  await library.call('problems.retry', {});
  expect(await library.index()).toMatchObject({ photos: 2, problems: 2 });
  for (const { reason } of await library.call('problems.list', {})) expect(reason).toMatch(/UTF-8/);
  execFileSync('find', [library.photos, '-mindepth', '1', '-delete']);
});

test.skipIf(process.platform === 'win32')(
  'an unreadable folder is reported, and nothing in it is marked deleted',
  async () => {
    const { library } = await taggedLibrary();
    // Root may read anything, so it scans as nobody.
    const isRoot = process.getuid?.() === 0;
    execFileSync('chmod', ['-R', 'a+rwX', library.base]);
    chmodSync(library.at('trip'), 0);
    if (isRoot) process.seteuid?.(65534);
    const status = await library.index().finally(() => isRoot && process.seteuid?.(0));
    chmodSync(library.at('trip'), 0o755);

    expect(status).toMatchObject({ photos: 2 });
    expect(await library.call('problems.list', {})).toContainEqual({
      path: library.at('trip'),
      kind: 'folder',
      reason: expect.stringMatching(/permissions/),
    });
    expect(await library.index()).toMatchObject({ photos: 2, problems: 0 });
  },
);

test.skipIf(process.platform === 'win32')(
  'a cloud placeholder is listed as online-only, and read only on a retry',
  async () => {
    const { library } = await taggedLibrary();
    truncateSync(writeFile(library.at('cloud.jpg'), ''), 3_000_000);
    await library.index();
    expect(await library.call('problems.list', {})).toMatchObject([{ kind: 'online-only' }]);

    await library.call('problems.retry', { paths: [library.at('cloud.jpg')] });
    await library.index();
    expect(await library.call('problems.list', {})).toMatchObject([{ kind: 'unreadable' }]);
    await library.write('cloud.jpg', { seed: 4 });
    expect(await library.index()).toMatchObject({ photos: 3, problems: 0 });
  },
);

test('removing a folder says what is forgotten, and is undone by undo or by adding it again', async () => {
  const { library, folderId, tagged } = await taggedLibrary();
  expect(await library.call('folders.describeRemoval', { id: folderId })).toEqual({
    photos: 2,
    rated: 0,
    tagged: 1,
    inAlbums: 0,
  });

  await library.call('folders.remove', { id: folderId });
  expect(await library.call('status', {})).toMatchObject({ photos: 0 });
  await library.call('history.undo', {});
  expect(await tagged()).toEqual([library.at('trip/a.jpg')]);

  await library.call('folders.remove', { id: folderId });
  await library.call('folders.add', { path: library.at('trip') });
  expect(await library.index()).toMatchObject({ photos: 1 });
  expect(await tagged()).toEqual([library.at('trip/a.jpg')]);
});

test('what is not a folder of photos is refused by name', async () => {
  const { library } = await taggedLibrary();
  await expect(library.call('folders.add', { path: library.at('none') })).rejects.toThrow(/none: It does not exist/);
  await expect(library.call('folders.add', { path: library.at('b.jpg') })).rejects.toThrow(/b.jpg: It is not a folder/);
  await expect(library.call('folders.add', { path: library.libraryFolder })).rejects.toThrow(/its own library/);
});
