import { readdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';
import { expectScanToFindNothing, folderIn, idsOf, namesIn, otherDrive, xmpRating } from './support.ts';

const { store } = await (process.platform === 'win32'
  ? import('../../../src/main/modules/filing/attributes/windows.ts')
  : import('../../../src/main/modules/filing/attributes/unix.ts'));

const TAGS = 'user.xdg.tags';
const VALUE = Buffer.from('Red\0\xff', 'latin1');
const takes = (path: string, value = VALUE) =>
  store.write(path, TAGS, value).then(
    () => true,
    () => false,
  );

test('the attributes of a file and of a folder are listed', async ({ skip }) => {
  const library = temporaryLibrary();
  await library.write('a.jpg');
  for (const path of [library.at('a.jpg'), library.photos]) {
    expect(await store.list(path)).not.toContain(TAGS);
    skip(!(await takes(path)), 'needs extended attributes');
    expect(await store.list(path)).toContain(TAGS);
  }
});

test('extended attributes go to another drive and back, and what would lose one stays', async (context) => {
  const library = temporaryLibrary();
  const drive = otherDrive(context);
  await library.write('a.jpg');
  await library.write('trip/day/b.jpg', { seed: 2 });
  writeFile(library.at('a.jpg.xmp'), xmpRating(3));
  utimesSync(library.at('a.jpg'), 1e9, 1e9);
  const tagged = ['a.jpg', 'a.jpg.xmp', 'trip', 'trip/day', 'trip/day/b.jpg'];
  for (const path of [drive, ...tagged.map((name) => library.at(name))])
    context.skip(!(await takes(path)), 'needs extended attributes');
  await library.index('classic');
  const [home, away] = [await folderIn(library), await library.call('folders.add', { path: drive })];
  const ids = await idsOf(library, 'a.jpg');
  async function expectTagsIn(folder: string) {
    for (const name of tagged) expect(await store.read(join(folder, name), TAGS), name).toEqual(VALUE);
    expect(statSync(join(folder, 'a.jpg')).mtimeMs).toBe(1e12);
  }

  await library.call('filing.move', { ids, to: away });
  await library.call('filing.moveFolder', { folder: { ...home, subpath: 'trip' }, to: away });
  await expectTagsIn(drive);
  await expectScanToFindNothing(library);
  for (const _ of [1, 2]) await library.call('history.undo', {});
  await expectTagsIn(library.photos);
  for (const _ of [1, 2]) await library.call('history.redo', {});

  // tmpfs holds a value that is too large for ext4.
  const large = Buffer.alloc(60_000, 1);
  if (await takes(library.base, large)) return;
  for (const name of ['a.jpg.xmp', 'trip/day']) await store.write(join(drive, name), TAGS, large);
  expect(await library.call('filing.move', { ids, to: home })).toMatchObject({
    changed: 0,
    failures: [{ reason: expect.stringMatching(/a\.jpg\.xmp.*user\.xdg\.tags/) }],
  });
  const folder = { id: away.id, subpath: 'trip' };
  await expect(library.call('filing.moveFolder', { folder, to: home })).rejects.toThrow(/not moved.*user\.xdg\.tags/);
  expect([readdirSync(library.photos), namesIn(drive)]).toEqual([[], ['a.jpg', 'a.jpg.xmp', 'trip/day/b.jpg']]);
});
