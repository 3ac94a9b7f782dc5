// Folders that are emptied, replaced, copied and located.
import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, cpSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { editOf, missingTags, replaceFile, tag } from '../../indexing/support.ts';
import { temporaryLibrary } from '../../support/library.ts';
import { writePhoto } from '../../support/pictures.ts';

const NAMES = ['DCIM/1.jpg', 'DCIM/2.jpg', 'DCIM/3.jpg'];

async function taggedCard(options = {}) {
  const library = temporaryLibrary(options);
  for (const [seed, name] of NAMES.entries()) await library.write(name, { seed });
  await library.index();
  for (const name of NAMES) await tag(library, name, `Tag ${name.at(5)}`);
  const [{ id: folderId }] = await library.call('folders.list', {});
  /** Every photo after a scan: its path from the test's folder, its tags, and whether it is offline. */
  const photos = async () => {
    await library.index();
    const details = await library.call('photos.details', { ids: (await library.call('photos.layout', {})).ids });
    const lineOf = ({ path, tags, online }: (typeof details)[number]) =>
      [relative(library.base, path), ...tags.map(({ path }) => path), online ? '' : 'offline'].join(' ').trim();
    return details.map(lineOf).sort();
  };
  return { library, folderId, photos, elsewhere: (name: string) => join(library.base, name) };
}

const tagged = (folder: string, suffix = '') =>
  [1, 2, 3].map((number) => `${folder}/${number}.jpg Tag ${number}${suffix}`);

test('a watched folder that is emptied has lost its photos, and is not offline', async () => {
  const { library, photos } = await taggedCard();
  rmSync(library.at('DCIM'), { recursive: true });
  expect(await photos()).toEqual([]);
  expect(await library.call('folders.list', {})).toMatchObject([{ online: true }]);
  expect(await missingTags(library)).toHaveLength(3);
});

test('a mount point that was added while empty is never taken for its drive', async () => {
  const library = temporaryLibrary();
  await library.index();
  const [mountPoint, drive] = ['mount point', 'drive'].map((name) => join(library.base, name));
  renameSync(library.photos, mountPoint);
  await library.write('a.jpg');
  await library.index();
  renameSync(library.photos, drive);
  renameSync(mountPoint, library.photos);
  expect(await library.index()).toMatchObject({ photos: 1, offline: 1 });
  writeFileSync(library.at('stray.txt'), '');
  expect(await library.index()).toMatchObject({ photos: 1, offline: 1 });
});

test.for(['once', 'watch'])(
  'in %s mode, two cards that take turns at one path keep their photos apart',
  async (mode) => {
    const { library, photos, elsewhere } = await taggedCard({ mode });
    const swap = (out: string, into: string) => {
      renameSync(library.photos, elsewhere(out));
      renameSync(elsewhere(into), library.photos);
    };
    await writePhoto(elsewhere('second/DCIM/1.jpg'), { seed: 11 });
    swap('first', 'second');
    if (mode === 'watch') await expect.poll(() => library.call('status', {})).toMatchObject({ photos: 4, offline: 3 });
    expect(await photos()).toEqual(['photos/DCIM/1.jpg', ...tagged('photos/DCIM', ' offline')]);
    await tag(library, 'DCIM/1.jpg', 'Second');

    rmSync(elsewhere('first/DCIM/3.jpg'));
    swap('second', 'first');
    expect(await photos()).toEqual(['photos/DCIM/1.jpg Second offline', ...tagged('photos/DCIM').slice(0, 2)]);
    expect(await missingTags(library)).toEqual(['3.jpg: Tag 3']);
  },
);

test('so do two cards that are swapped at any moment of a scan', async () => {
  let statementsUntilSwap = 0;
  const { library, photos, elsewhere } = await taggedCard({
    onStatement: () => --statementsUntilSwap === 0 && swap('first', 'second'),
  });
  const swap = (out: string, into: string) => {
    renameSync(library.photos, elsewhere(out));
    renameSync(elsewhere(into), library.photos);
  };
  await writePhoto(elsewhere('second/DCIM/1.jpg'), { seed: 11 });
  for (let moment = 1; ; moment += 1 + (moment >> 2)) {
    statementsUntilSwap = moment;
    await library.call('index.run', {});
    if (statementsUntilSwap > 0) return;
    expect(await photos(), `at ${moment}`).toEqual(['photos/DCIM/1.jpg', ...tagged('photos/DCIM', ' offline')]);
    swap('second', 'first');
    expect(await photos()).toEqual(['photos/DCIM/1.jpg offline', ...tagged('photos/DCIM')].sort());
  }
});

test('so do two cards at a link inside a watched folder', async () => {
  const { library, photos, elsewhere } = await taggedCard();
  await writePhoto(elsewhere('card/1.jpg'), { seed: 11 });
  symlinkSync(elsewhere('card'), library.at('card'));
  await library.index();
  await tag(library, 'card/1.jpg', 'First');
  renameSync(elsewhere('card'), elsewhere('first'));
  await writePhoto(elsewhere('card/1.jpg'), { seed: 12 });
  expect(await photos()).toEqual([...tagged('photos/DCIM'), 'photos/card/1.jpg', 'photos/card/1.jpg First offline']);
});

test('the photos of a card that will not return can be given up, and their marks wait', async () => {
  const { library, folderId, photos, elsewhere } = await taggedCard();
  renameSync(library.photos, elsewhere('first'));
  await library.write('new.jpg', { seed: 11 });
  await library.index();
  expect(await library.call('folders.list', {})).toMatchObject([{ online: true, displaced: 3 }]);
  expect(await library.call('folders.giveUpDisplaced', { id: folderId })).toEqual({ photos: 3 });
  expect(await photos()).toEqual(['photos/new.jpg']);
  expect(await missingTags(library)).toHaveLength(3);
});

test('a folder that is restored in its place is the same folder, even with every file edited', async () => {
  const { library, photos, elsewhere } = await taggedCard();
  renameSync(library.photos, elsewhere('old'));
  cpSync(elsewhere('old'), library.photos, { recursive: true });
  for (const name of NAMES) replaceFile(library.at(name), await editOf(library.at(name)));
  expect(await photos()).toEqual(tagged('photos/DCIM'));
});

test('an offline folder that is copied to a new disk and added is relinked', async () => {
  const { library, photos, elsewhere } = await taggedCard();
  cpSync(library.at('DCIM'), elsewhere('disk/Renamed'), { recursive: true });
  renameSync(library.photos, elsewhere('unplugged'));
  await library.call('folders.add', { path: elsewhere('disk') });
  expect(await photos()).toEqual(tagged('disk/Renamed'));
  expect(await library.call('folders.list', {})).toMatchObject([{ path: elsewhere('disk') }]);
});

test('one copy of an offline photo is only a copy, until most of its folder has followed', async () => {
  const { library, photos, elsewhere } = await taggedCard();
  renameSync(library.photos, elsewhere('unplugged'));
  mkdirSync(elsewhere('disk'));
  await library.call('folders.add', { path: elsewhere('disk') });
  const copy = (name: string) => copyFileSync(elsewhere(`unplugged/DCIM/${name}`), elsewhere(`disk/${name}`));
  copy('1.jpg');
  expect(await photos()).toEqual(['disk/1.jpg', ...tagged('photos/DCIM', ' offline')]);
  copy('2.jpg');
  await library.index();
  copy('3.jpg');
  expect(await photos()).toEqual(tagged('disk'));
});

test('a backup that was watched beside its folder does not take over when that goes offline', async () => {
  const { library, photos, elsewhere } = await taggedCard();
  cpSync(library.at('DCIM'), elsewhere('backup'), { recursive: true });
  await library.call('folders.add', { path: elsewhere('backup') });
  await library.index();
  renameSync(library.photos, elsewhere('unplugged'));
  await library.index();
  copyFileSync(elsewhere('backup/1.jpg'), elsewhere('backup/copy.jpg'));
  expect((await photos()).filter((line) => line.includes('Tag'))).toEqual(tagged('photos/DCIM', ' offline'));
});

test('Locate goes by content: it refuses shared names, and accepts renamed subfolders', async () => {
  const { library, folderId: id, photos, elsewhere } = await taggedCard();
  cpSync(library.at('DCIM'), elsewhere('disk/Renamed'), { recursive: true });
  rmSync(library.photos, { recursive: true });
  await library.index();
  for (const [index, name] of NAMES.entries()) await writePhoto(elsewhere(`other/${name}`), { seed: 20 + index });
  await expect(library.call('folders.locate', { id, path: elsewhere('other') })).rejects.toThrow(/does not hold/);
  await library.call('folders.locate', { id, path: elsewhere('disk') });
  expect(await photos()).toEqual(tagged('disk/Renamed'));
});

test('undoing Locate puts back the photos that the wrong folder lacked, and takes out its own', async () => {
  const { library, folderId: id, photos, elsewhere } = await taggedCard();
  cpSync(library.at('DCIM/1.jpg'), elsewhere('wrong/DCIM/1.jpg'));
  await writePhoto(elsewhere('wrong/stranger.jpg'), { seed: 20 });
  renameSync(library.photos, elsewhere('unplugged'));
  await library.index();
  await library.call('folders.locate', { id, path: elsewhere('wrong') });
  const relinked = ['wrong/DCIM/1.jpg Tag 1', 'wrong/stranger.jpg'];
  expect(await photos()).toEqual(relinked);

  await library.call('history.undo', {});
  expect(await photos()).toEqual(tagged('photos/DCIM', ' offline'));
  renameSync(elsewhere('unplugged'), library.photos);
  expect(await photos()).toEqual(tagged('photos/DCIM'));
});

test.skipIf(process.platform === 'win32')(
  'a watched folder that may not be read is a problem, and not offline',
  async () => {
    const { library } = await taggedCard();
    execFileSync('chmod', ['-R', 'a+rwX', library.base]);
    chmodSync(library.photos, 0);
    // Root may read anything, so it scans as nobody.
    const isRoot = process.getuid?.() === 0;
    if (isRoot) process.seteuid?.(65534);
    const status = await library.index().finally(() => isRoot && process.seteuid?.(0));
    chmodSync(library.photos, 0o755);
    expect(status).toMatchObject({ photos: 3, offline: 0 });
    expect(await library.call('problems.list', {})).toMatchObject([{ path: library.photos, kind: 'folder' }]);
    expect(await library.index()).toMatchObject({ photos: 3, problems: 0 });
  },
);

test.for([2, 3])(
  'a drive that returns after %i of its 3 photos were copied is watched, and has its marks',
  async (count) => {
    const { library, photos, elsewhere } = await taggedCard();
    renameSync(library.photos, elsewhere('unplugged'));
    for (const name of NAMES.slice(0, count))
      cpSync(elsewhere(`unplugged/${name}`), elsewhere(`prints/${name.slice(5)}`));
    await library.call('folders.add', { path: elsewhere('prints') });
    await library.index();
    renameSync(elsewhere('unplugged'), library.photos);
    expect(await photos()).toEqual([...tagged('photos/DCIM'), ...tagged('prints').slice(0, count)]);
    expect(await library.call('folders.list', {})).toHaveLength(2);
  },
);

test('marks that wait count in a folder’s removal, and still wait when it is added under another name', async () => {
  const { library, folderId: id, elsewhere } = await taggedCard();
  rmSync(library.at('DCIM/3.jpg'));
  await library.index();
  expect(await library.call('folders.describeRemoval', { id })).toMatchObject({ photos: 2, tagged: 3 });
  await library.call('folders.remove', { id });
  renameSync(library.photos, elsewhere('renamed'));
  await library.call('folders.add', { path: elsewhere('renamed') });
  await library.index();
  expect(await library.call('missing.list', {})).toMatchObject([{ path: library.at('DCIM/3.jpg'), tags: ['Tag 3'] }]);
});
