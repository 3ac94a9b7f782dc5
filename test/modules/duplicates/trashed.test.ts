import { copyFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tag, tagsAfterScan } from '../../indexing/support.ts';
import { packet } from '../../media/packets.ts';
import { temporaryLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';
import { groupsIn, writeSmaller } from './support.ts';

test('a photo that was moved to the trash passes nothing to the copy that takes its name', async () => {
  const library = temporaryLibrary();
  copyFileSync(await library.write('a.jpg'), library.at('copy.jpg'));
  await library.index();
  await tag(library, 'a.jpg', 'Rejected');
  await tag(library, 'copy.jpg', 'Kept');
  await library.call('files.trash', { ids: [await library.id('a.jpg')] });
  renameSync(library.at('copy.jpg'), library.at('a.jpg'));
  expect(await tagsAfterScan(library)).toEqual({ 'a.jpg': 'Kept' });
  expect(await library.call('status', {})).toMatchObject({ missing: 0, trashed: 1 });
});

test('identical files are settled although a sidecar turns one of them', async () => {
  const library = temporaryLibrary();
  copyFileSync(await library.write('a.jpg'), library.at('b.jpg'));
  writeFile(library.at('a.jpg.xmp'), packet('tiff:Orientation="6"'));
  await library.index();
  const groups = [{ keep: await library.id('a.jpg'), trash: [await library.id('b.jpg')] }];
  expect(await library.call('duplicates.resolveExact', { groups })).toEqual({ trashed: 1, failures: [] });
});

test('a photo that a sidecar turns is still found to have a copy', async () => {
  const library = temporaryLibrary();
  await library.write('a.jpg', { width: 600, height: 400 });
  await writeSmaller(library, 'a.jpg', 'b.jpg');
  writeFile(library.at('a.jpg.xmp'), packet('tiff:Orientation="6"'));
  await library.index();
  expect(await groupsIn(library)).toEqual(['copy: a.jpg, b.jpg']);
});

test('a settled duplicate, whose marks the kept file has, is not missing here or after a JSON import', async () => {
  const library = temporaryLibrary();
  copyFileSync(await library.write('a.jpg'), library.at('b.jpg'));
  await library.index();
  await tag(library, 'b.jpg', 'Passed on');
  await library.call('duplicates.resolve', { keep: await library.id('a.jpg'), trash: [await library.id('b.jpg')] });
  expect(await tagsAfterScan(library)).toEqual({ 'a.jpg': 'Passed on' });
  expect(await library.call('missing.list', {})).toEqual([]);

  const other = temporaryLibrary();
  copyFileSync(library.at('a.jpg'), other.at('a.jpg'));
  await other.index();
  const path = join(library.base, 'export.json');
  await library.call('data.export', { path });
  await other.call('data.import', { path });
  expect(await other.names({ text: 'passed' })).toEqual(['a.jpg']);
  expect(await other.call('missing.list', {})).toEqual([]);
});

test('a file that a link leads to is not spare', async () => {
  const library = temporaryLibrary();
  await library.write('a.jpg');
  for (const name of ['y.jpg', 'z.jpg']) {
    copyFileSync(library.at('a.jpg'), library.at(name));
    symlinkSync(library.at(name), library.at(`link to ${name}`));
  }
  await library.index();
  const { groups } = await library.call('duplicates.find', {});
  expect(groups).toMatchObject([{ kind: 'exact', spare: [await library.id('a.jpg')] }]);
});
