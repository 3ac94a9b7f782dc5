import { copyFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { backUp, DAY_MS, listBackups } from '../../../src/main/library/backups.ts';
import { libraryPathsIn } from '../../../src/main/library/libraryPaths.ts';
import { temporaryLibrary } from '../../support/library.ts';

/** A library with one daily backup, and a way to edit it on another day. */
async function usedLibrary() {
  const library = temporaryLibrary();
  await library.write('a.jpg');
  await library.write('b.jpg', { seed: 2 });
  await library.index('classic');
  await library.reopen();
  const today = Date.now();
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  async function editOnDay(day: number) {
    vi.setSystemTime(today + day * (DAY_MS + 60_000));
    await library.call('albums.create', { name: `Day ${day}` });
    await library.reopen();
  }
  return { library, libraryPaths: libraryPathsIn(library.libraryFolder), editOnDay };
}

test.for([
  ['ahead', 365],
  ['behind', -365],
] as const)(
  'after a run with the clock a year %s, backups go on and the last made is offered',
  async ([, wrongDay]) => {
    const { library, libraryPaths, editOnDay } = await usedLibrary();
    for (const day of [1, 2, 3, 4, 5, 6]) await editOnDay(day);
    const before = listBackups(libraryPaths);
    for (const day of [wrongDay, 7]) await editOnDay(day);
    expect(listBackups(libraryPaths).slice(2)).toEqual(before.slice(0, 5));

    await library.reopen(() => rmSync(libraryPaths.database));
    const backup = (await library.call('recovery.get', {}))!.backup!;
    await library.call('backups.restore', { name: backup.name });
    expect(await library.call('albums.list', {})).toContainEqual(expect.objectContaining({ name: 'Day 7' }));

    const wrong = listBackups(libraryPaths)[1];
    for (const day of [8, 9, 10, 11, 12, 13]) await editOnDay(day);
    expect(listBackups(libraryPaths)).toHaveLength(7);
    expect(listBackups(libraryPaths)).not.toContainEqual(wrong);
  },
);

test('a restore keeps the theme in use, and brings back that of a library that was lost', async () => {
  const library = temporaryLibrary();
  await library.call('settings.set', { theme: 'light', writeSidecars: true });
  const [{ name }] = await library.call('backups.make', {});
  await library.call('settings.set', { theme: 'dark', writeSidecars: false });
  await library.call('backups.restore', { name });
  expect(await library.call('settings.get', {})).toMatchObject({ theme: 'dark', writeSidecars: true });

  await library.reopen(() => rmSync(libraryPathsIn(library.libraryFolder).database));
  await library.call('backups.restore', { name });
  expect(await library.call('settings.get', {})).toMatchObject({ theme: 'light' });
});

test('a clock that is a year ahead expires nothing, and a month of use does', async () => {
  const { library, editOnDay } = await usedLibrary();
  const { id, thumbnail } = (await library.list())['b.jpg'];
  await library.call('photos.rate', { ids: [await library.id('a.jpg')], rating: 4 });
  await library.call('files.trash', { ids: [id] });
  const [folder] = await library.call('folders.list', {});
  await library.call('folders.remove', { id: folder.id });
  await library.write('../other/c.jpg', { seed: 3 });
  await library.call('folders.add', { path: join(library.base, 'other') });

  for (const day of [365, 366, 1]) await editOnDay(day);
  expect(existsSync(thumbnail)).toBe(true);
  await library.call('folders.add', { path: library.photos });
  expect(await library.names({ minRating: 4 })).toEqual(['a.jpg']);

  for (let day = 31; day < 39; day++) await editOnDay(day);
  expect(existsSync(thumbnail)).toBe(false);
});

test('each kind of backup has its own bound', async () => {
  const { library, libraryPaths } = await usedLibrary();
  for (const reason of ['format-1', 'format-2', 'manual', 'before-import', 'before-restore', 'daily'] as const)
    for (let count = 0; count < 11; count++) backUp({ libraryPaths, reason });
  const backups = await library.call('backups.make', {});
  expect(backups[0].reason).toBe('manual');
  const kinds = Object.entries(Object.groupBy(backups, ({ reason }) => reason));
  expect(Object.fromEntries(kinds.map(([reason, { length }]) => [reason, length]))).toEqual({
    daily: 7,
    manual: 10,
    'before-import': 5,
    'before-restore': 5,
    'before-upgrade': 4,
  });
});

test('the backups of 0.1.0 are labelled, and come after newer ones whatever their dates', async () => {
  const { libraryPaths } = await usedLibrary();
  const [daily] = listBackups(libraryPaths);
  for (const name of [
    '2024-01-01T10-00-00.000Z-format-1',
    '2024-01-02T10-00-00.000Z-before-restore',
    '2999-01-01T10-00-00.000Z-daily',
  ])
    copyFileSync(join(libraryPaths.backups, daily.name), join(libraryPaths.backups, `${name}.sqlite`));
  expect(listBackups(libraryPaths)).toMatchObject([
    daily,
    { madeAt: '2999-01-01T10:00:00.000Z', reason: 'daily' },
    { madeAt: '2024-01-02T10:00:00.000Z', reason: 'before-restore' },
    { madeAt: '2024-01-01T10:00:00.000Z', reason: 'before-upgrade' },
  ]);
});

test('a backup of the library that stands in for a damaged one is not offered, and pushes no other out', async () => {
  const { library, libraryPaths } = await usedLibrary();
  const [good] = await library.call('backups.make', {});
  await library.reopen(() => rmSync(libraryPaths.database));
  for (let count = 0; count < 11; count++) backUp({ libraryPaths, reason: 'manual' });
  expect((await library.call('recovery.get', {}))!.backup).toEqual(good);
});
