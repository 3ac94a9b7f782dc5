import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Flag } from '../../../src/shared/contract/culling.ts';
import { setUpFiles } from '../../media/card.ts';
import { packet } from '../../media/packets.ts';
import { rawFile } from '../../media/rawFiles.ts';
import { makeLibrary, temporaryLibrary } from '../../support/library.ts';
import { writeMovie, writeStill } from '../../support/livePhotos.ts';
import { writeFile } from '../../support/pictures.ts';

const { exiftool } = setUpFiles();
const library = makeLibrary();
const lightroom = (attributes: string) =>
  packet(`xmlns:xmpDM="http://ns.adobe.com/xmp/1.0/DynamicMedia/" ${attributes}`);

const flag = async (name: string, flag: Flag) => library.call('photos.flag', { ids: [await library.id(name)], flag });
async function marksOf(name: string, from = library) {
  const [id] = await from.call('photos.find', { paths: [library.at(name)] });
  const [{ rating, picked }] = await from.call('photos.get', { ids: [id!] });
  return [rating, picked];
}

let edits = 0;
async function editSidecar(name: string, edit: (text: string) => string) {
  const path = writeFile(library.at(name), edit(readFileSync(library.at(name), 'utf8')));
  const later = new Date(Date.now() + 1000 * ++edits);
  utimesSync(path, later, later);
  await library.index();
}

beforeAll(async () => {
  const names = ['a', 'b', 'pair', 'split', 'their pick', 'their reject', 'their starred reject'];
  for (const [seed, name] of names.entries()) await library.write(`${name}.jpg`, { seed });
  writeFile(library.at('pair.dng'), await rawFile({ previews: [900] }));
  writeFile(library.at('split.dng'), await rawFile({ previews: [930] }));
  for (const name of ['twin.jpg', 'twin.jpeg']) await library.write(name, { seed: 8 });
  writeFile(library.at('twin.dng'), await rawFile({ previews: [960] }));
  await writeStill(library.at('live.jpg'), { seed: 9 });
  await writeMovie(library.at('live.mov'), { seed: 9 });
  writeFile(library.at('their pick.xmp'), lightroom('xmpDM:pick="1" xmpDM:good="True"'));
  writeFile(library.at('their reject.xmp'), lightroom('xmpDM:pick="-1" xmpDM:good="False"'));
  writeFile(library.at('their starred reject.xmp'), lightroom('xmpDM:pick="-1" xap:Rating="3"'));
  await library.index();
});
afterAll(() => library.dispose());

test('a photo has one flag, and its stars outlast a rejection, through undo and redo', async () => {
  await library.call('photos.rate', { ids: [await library.id('a.jpg')], rating: 4 });
  await flag('a.jpg', 'picked');
  expect(await flag('a.jpg', 'rejected')).toEqual({ changed: 1, label: 'Rejected 1 photo' });
  expect((await flag('a.jpg', 'rejected')).changed).toBe(0);
  expect(await marksOf('a.jpg')).toEqual([-1, false]);
  await flag('a.jpg', 'none');
  expect(await marksOf('a.jpg')).toEqual([4, false]);
  for (let step = 0; step < 2; step++) await library.call('history.undo', {});
  expect(await marksOf('a.jpg')).toEqual([4, true]);
  await library.call('history.redo', {});
  await flag('a.jpg', 'picked');
  expect(await marksOf('a.jpg')).toEqual([4, true]);
});

test('Lightroom’s flags are read, and a rejection ends in its sidecar too', async () => {
  expect(await library.names({ picked: true })).toEqual(['a.jpg', 'their pick.jpg']);
  expect(await library.names({ rejected: true })).toEqual(['their reject.jpg']);
  await flag('their reject.jpg', 'none');
  await library.call('sidecars.write', {});
  await library.index();
  expect(await library.names({ rejected: true })).toEqual([]);
  expect(readFileSync(library.at('their reject.xmp'), 'utf8')).not.toMatch(/xmpDM:(pick|good)/);
  expect(await exiftool.readRaw(library.at('their starred reject.xmp'))).toMatchObject({ Rating: 3, Pick: -1 });
});

test('ExifTool reads picks and rejections, and another program can take either back', async () => {
  await flag('b.jpg', 'rejected');
  await library.call('sidecars.write', {});
  await library.index();
  const readBack = (name: string) => exiftool.readRaw(library.at(name), { readArgs: ['-n', '-XMP:all'] });
  expect(await readBack('a.jpg.xmp')).toMatchObject({ Rating: 4, Pick: 1, Good: true, PickLabel: 3 });
  expect(await readBack('b.jpg.xmp')).toMatchObject({ Rating: -1 });

  await editSidecar('a.jpg.xmp', (text) => text.replace(/3(?=<\/digiKam:PickLabel)/, '0'));
  await editSidecar('b.jpg.xmp', (text) => text.replace(/-1(?=<\/xmp:Rating)/, '0'));
  expect([await marksOf('a.jpg'), await marksOf('b.jpg')]).toEqual([
    [4, false],
    [0, false],
  ]);
});

test('flags cross in a JSON export, and a restore holds against later sidecars', async () => {
  await flag('a.jpg', 'rejected');
  await flag('b.jpg', 'picked');
  const path = join(library.base, 'data.json');
  await library.call('data.export', { path });
  const other = temporaryLibrary();
  await other.call('folders.add', { path: library.photos });
  await other.index();
  await other.call('data.import', { path });
  expect(await marksOf('b.jpg', other)).toEqual([0, true]);
  const { ids } = await other.call('photos.rejected', {});
  await other.call('photos.flag', { ids, flag: 'none' });
  expect(await marksOf('a.jpg', other)).toEqual([4, false]);

  const [{ name }] = await library.call('backups.make', {});
  await flag('a.jpg', 'picked');
  await flag('b.jpg', 'none');
  await library.call('sidecars.write', {});
  await library.call('backups.restore', { name });
  await library.index();
  expect(await library.names({ picked: true })).toEqual(['b.jpg', 'their pick.jpg']);
  expect(await library.names({ rejected: true })).toEqual(['a.jpg']);
});

test('keeping one photo does not reject another whose RAW has stars', async () => {
  await library.call('photos.rate', { ids: [await library.id('split.dng')], rating: 5 });
  const among = await Promise.all(['b.jpg', 'split.jpg', 'pair.jpg'].map(library.id));
  await library.call('photos.pickOnly', { ids: [among[0]], among });
  expect(await library.names({ rejected: true })).toEqual(['a.jpg', 'pair.jpg']);
});

test('the rejected go to the trash with their RAWs and movies, but never with a file that is wanted', async () => {
  for (const name of ['pair.jpg', 'split.jpg', 'live.jpg']) await flag(name, 'rejected');
  await library.call('photos.rate', { ids: [await library.id('split.dng')], rating: 5 });
  expect((await library.names({ rejected: false })).filter((name) => !/^(their|twin)/.test(name))).toEqual([
    'b.jpg',
    'split.dng',
  ]);

  const { ids, spared } = await library.call('photos.rejected', {});
  expect(spared).toEqual([await library.id('split.jpg')]);
  await library.call('files.trash', { ids });
  expect(readdirSync(library.trashFolder).sort()).toEqual(['a.jpg', 'live.jpg', 'live.mov', 'pair.dng', 'pair.jpg']);
  expect(await library.call('status', {})).toMatchObject({ missing: 0, trashed: 0 });
});

test('a RAW behind two JPEGs is rejected only with the last of them', async () => {
  const [kept, other] = await Promise.all(['twin.jpg', 'twin.jpeg'].map(library.id));
  await library.call('photos.pickOnly', { ids: [kept], among: [kept, other] });
  expect([await marksOf('twin.jpeg'), await marksOf('twin.dng')]).toEqual([
    [-1, false],
    [0, true],
  ]);
  await flag('twin.jpg', 'rejected');
  expect(await marksOf('twin.dng')).toEqual([-1, false]);
});
