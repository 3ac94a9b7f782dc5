import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import type { Rect } from '../../../src/shared/contract/query.ts';
import { replaceFile } from '../../indexing/support.ts';
import { setUpFiles } from '../../media/card.ts';
import { temporaryLibrary } from '../../support/library.ts';
import { drawScene, writeFile } from '../../support/pictures.ts';
import { ANN, withPeople } from '../people/support.ts';
import { detailsOf, differenceOf } from './support.ts';

const { exiftool } = setUpFiles();

test('turns and flips add up, in thumbnails, the viewer, exports and searches, also offline', async () => {
  const library = temporaryLibrary();
  const upright = await drawScene({ seed: 1 }).jpeg({ quality: 95 }).toBuffer();
  // As a camera stores a photo that was taken on its side.
  const stored = sharp(upright).rotate(270).withMetadata({ orientation: 6 });
  writeFile(library.at('a.jpg'), await stored.jpeg({ quality: 95 }).toBuffer());
  const turned = await sharp(upright).rotate(90).jpeg({ quality: 95 }).toBuffer();
  const example = writeFile(join(library.base, 'turned.jpg'), turned);
  for (const seed of [2, 3, 4]) await library.write(`${seed}.jpg`, { seed, width: 160, height: 240 });
  await library.index();
  const id = await library.id('a.jpg');
  const { pictureKey } = await detailsOf(library, 'a.jpg');
  const correct = (changes) => library.call('photos.correct', { ids: [id], ...changes });
  const shown = async (kind: 'thumbnail' | 'full') => (await library.engine.picture(kind, String(id))).path;

  await correct({ rotate: 90 });
  const { written } = await library.call('files.export', {
    ids: [id],
    folder: join(library.base, 'out'),
    longSide: 200,
  });
  for (const path of [await shown('thumbnail'), await shown('full'), written[0]])
    expect(await differenceOf(path, turned)).toBeLessThan(4);
  const { source } = await library.call('pictures.import', { file: { path: example } });
  const { matches } = await library.call('search.pattern', { query: { source, region: { rect: [0, 0, 0.5, 0.4] } } });
  expect(matches[0].id).toBe(id);

  await library.reopen(() => renameSync(library.photos, `${library.photos}-away`));
  await library.index();
  await correct({ flip: 'horizontal' });
  expect(await differenceOf(await shown('thumbnail'), await sharp(turned).flop().toBuffer())).toBeLessThan(4);
  await correct({ rotate: 90, flip: 'horizontal' });
  expect(await detailsOf(library, 'a.jpg')).toMatchObject({ pictureKey, width: 240, corrected: [], online: false });
});

test('a turn holds through an edit of the file, but not through one that turns it', async () => {
  const library = temporaryLibrary();
  const path = await library.write('a.jpg', { takenAt: '2020-01-01T10:00:00' });
  await library.index();
  await library.call('photos.correct', { ids: [await library.id('a.jpg')], rotate: 180, title: 'Kept' });
  const edited = () => sharp(readFileSync(path)).keepExif();
  replaceFile(path, await edited().modulate({ brightness: 1.15 }).toBuffer());
  await library.index();
  expect((await detailsOf(library, 'a.jpg')).corrected).toEqual(['title', 'turn']);
  const exported = join(library.base, 'export.json');
  await library.call('data.export', { path: exported });
  const [backup] = await library.call('backups.make', {});
  replaceFile(path, await edited().rotate(180).toBuffer());
  await library.index();
  const { corrected, pictureKey, hash } = await detailsOf(library, 'a.jpg');
  expect([corrected, pictureKey]).toEqual([['title'], hash]);

  // Neither a restore nor an import turns it a second time.
  await library.call('backups.restore', { name: backup.name });
  await library.index();
  expect(await detailsOf(library, 'a.jpg')).toMatchObject({ corrected, pictureKey });
  const other = temporaryLibrary();
  writeFile(other.at('a.jpg'), readFileSync(path));
  await other.index();
  await other.call('data.import', { path: exported });
  expect(await detailsOf(other, 'a.jpg')).toMatchObject({ corrected, pictureKey });
});

test('faces and the regions of saved searches turn with their photo, and a sidecar’s face stays where it is stored', async () => {
  const library = withPeople(temporaryLibrary());
  await library.add({ a: [ANN] });
  const photoId = await library.id('a.jpg');
  await library.call('faces.name', { ids: [(await library.face('a')).id], name: 'Ann' });
  const query = {
    source: { photoId },
    region: { quadrants: { '00': 1, '013': 0.5 } },
    like: [{ photoId, rect: [0, 0, 0.5, 0.25] as Rect }],
  };
  await library.call('searches.save', { name: 'Corner', search: { kind: 'pattern', query } });
  const saved = async () => (await library.call('searches.list', {}))[0].search.query;

  await library.call('photos.correct', { ids: [photoId], rotate: 90 });
  expect(await saved()).toMatchObject({
    region: { quadrants: { '01': 1, '032': 0.5 } },
    like: [{ rect: [0.75, 0, 0.25, 0.5] }],
  });
  expect(await library.facesIn('a')).toMatchObject([{ name: 'Ann', rect: [0.5, 0.125, 0.25, 0.125] }]);
  await library.call('sidecars.write', {});
  const readArgs = ['-n', '-struct', '-XMP:all'];
  expect(await exiftool.readRaw(library.at('a.jpg.xmp'), { readArgs })).toMatchObject({
    Orientation: 6,
    RegionInfo: { AppliedToDimensions: { W: 240 }, RegionList: [{ Name: 'Ann', Area: { X: 0.1875, Y: 0.375 } }] },
  });

  await library.call('history.undo', {});
  expect(await saved()).toMatchObject(query);
  expect(await library.facesIn('a')).toMatchObject([{ name: 'Ann', rect: [0.125, 0.25, 0.125, 0.25] }]);
});
