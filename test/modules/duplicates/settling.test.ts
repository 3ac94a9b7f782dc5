import {
  appendFileSync,
  copyFileSync,
  existsSync,
  linkSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import sharp from 'sharp';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { cameraFiles, jpegWithPreview, withBrokenTable, withForeignData } from '../../media/jpegWithPreview.ts';
import { makeLibrary } from '../../support/library.ts';
import { groupsIn, writePair, writeSmaller, xmpWith } from './support.ts';

const library = makeLibrary();
const inTrash = () => readdirSync(library.trashFolder);
const resolve = (keep: number, ...trash: number[]) => library.call('duplicates.resolve', { keep, trash });
let seed = 0;

// The tests share an engine, whose workers are slow to start, and no picture.
beforeEach(() => {
  seed++;
  for (const folder of [library.photos, library.trashFolder]) {
    for (const name of readdirSync(folder)) rmSync(`${folder}/${name}`, { recursive: true });
  }
});
afterAll(() => library.dispose());

async function identical(...names: string[]) {
  for (const name of names) await library.write(name, { seed });
  await library.index();
  return Promise.all(names.map(library.id));
}

test('keeping both is remembered, can be undone, and does not hide a copy that comes later', async () => {
  const ids = await identical('k.jpg', 'l.jpg');
  expect(await library.call('duplicates.keepAll', { ids })).toEqual({ changed: 2, label: 'Kept both photos' });
  expect(await groupsIn(library)).toEqual([]);
  await library.call('history.undo', {});
  expect(await groupsIn(library)).toEqual(['exact: k.jpg, l.jpg']);
  await library.call('history.redo', {});
  await library.reopen();
  expect(await groupsIn(library)).toEqual([]);

  await identical('m.jpg');
  expect(await groupsIn(library)).toEqual([expect.stringMatching(/^exact: [kl].jpg, m.jpg$/)]);
});

test('copies that are kept do not come back as similar shots', async () => {
  await library.write('large.jpg', { seed });
  await writeSmaller(library, 'large.jpg', 'small.jpg');
  await library.index();
  const { groups } = await library.call('duplicates.find', {});
  await library.call('duplicates.keepAll', { ids: groups[0].ids });
  expect(await groupsIn(library)).toEqual([]);
});

test('the kept photo inherits tags, albums and rating, and the others go to the trash', async () => {
  const [a, b, c] = await identical('heir.jpg', 'tagged.jpg', 'rated.jpg');
  await library.call('tags.add', { ids: [b], tag: 'Places/Rome' });
  await library.call('albums.create', { name: 'Best', ids: [c] });
  await library.call('photos.rate', { ids: [c], rating: 4 });

  expect(await resolve(a, b, c, b)).toEqual({ trashed: 2, failures: [] });
  expect(inTrash()).toEqual(['rated.jpg', 'tagged.jpg']);
  expect(Object.values(await library.list())).toMatchObject([
    { id: a, rating: 4, tags: [{ path: 'Places/Rome' }], albums: [{ name: 'Best' }] },
  ]);
  expect(await groupsIn(library)).toEqual([]);
});

test('nothing is trashed when the kept file has changed or gone, or is among those to trash', async () => {
  const [a, b] = await identical('a.jpg', 'b.jpg');
  await expect(resolve(a, b, a)).rejects.toThrow('both kept and trashed');
  await expect(resolve(9999, b)).rejects.toMatchObject({ code: 'not-found' });
  appendFileSync(library.at('a.jpg'), 'edited');
  await expect(resolve(a, b)).rejects.toThrow('changed since it was indexed');
  rmSync(library.at('a.jpg'));
  await expect(resolve(a, b)).rejects.toThrow('a.jpg cannot be the one to keep');
  expect(inTrash()).toEqual([]);
});

test('a file that has changed since it was indexed stays, and gives no marks', async () => {
  const [a, b, c] = await identical('kept.jpg', 'changed.jpg', 'spare.jpg');
  await library.call('photos.rate', { ids: [b], rating: 4 });
  appendFileSync(library.at('changed.jpg'), 'edited');
  expect(await resolve(a, b, c)).toEqual({
    trashed: 1,
    failures: [{ path: library.at('changed.jpg'), reason: 'It has changed since it was indexed.' }],
  });
  expect(inTrash()).toEqual(['spare.jpg']);
  expect((await library.list())['kept.jpg'].rating).toBe(0);
});

test('a photo without a rating inherits the best of the others’', async () => {
  const [a, b, c] = await identical('unrated.jpg', 'low.jpg', 'high.jpg');
  await library.call('photos.rate', { ids: [b], rating: 1 });
  await library.call('photos.rate', { ids: [c], rating: 5 });
  await resolve(a, b, c);
  expect((await library.list())['unrated.jpg'].rating).toBe(5);
});

test('an identical file never lowers the rating that the kept one has from its sidecar', async () => {
  writeFileSync(library.at('five.jpg.xmp'), xmpWith('xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:Rating="5"'));
  const [a, b] = await identical('five.jpg', 'one star.jpg');
  await library.call('photos.rate', { ids: [b], rating: 1 });
  await resolve(a, b);
  expect((await library.list())['five.jpg'].rating).toBe(5);
});

test('a rejected similar shot passes nothing on, and a copy passes all, also after a restart', async () => {
  await library.write('sharp.jpg', { seed, takenAt: '2024-06-01T14:03:00' });
  await library.write('blurry.jpg', { seed, takenAt: '2024-06-01T14:03:01' });
  await library.write('large.jpg', { seed: 400 });
  await writeSmaller(library, 'large.jpg', 'small.jpg');
  await library.index();
  const [good, blurry, large, small] = await Promise.all(
    ['sharp.jpg', 'blurry.jpg', 'large.jpg', 'small.jpg'].map(library.id),
  );
  await library.call('photos.rate', { ids: [blurry, small], rating: 1 });
  await library.call('tags.add', { ids: [blurry, small], tag: 'Blurry' });
  await library.reopen();
  await resolve(large, small);
  await resolve(good, blurry);
  expect(await library.list()).toMatchObject({
    'sharp.jpg': { rating: 0, tags: [] },
    'large.jpg': { rating: 1, tags: [{ path: 'Blurry' }] },
  });
});

test('a copy that was overwritten with a similar shot passes nothing on', async () => {
  await library.write('kept.jpg', { seed, takenAt: '2024-06-01T14:03:00' });
  await writeSmaller(library, 'kept.jpg', 'overwritten.jpg');
  await library.index();
  expect(await groupsIn(library)).toEqual(['copy: kept.jpg, overwritten.jpg']);
  await library.write('overwritten.jpg', { seed, takenAt: '2024-06-01T14:03:01' });
  await library.index();
  expect(await groupsIn(library)).toEqual(['similar: kept.jpg, overwritten.jpg']);
  const [kept, other] = await Promise.all(['kept.jpg', 'overwritten.jpg'].map(library.id));
  await library.call('tags.add', { ids: [other], tag: 'Blurry' });
  await resolve(kept, other);
  expect((await library.list())['kept.jpg'].tags).toEqual([]);
});

test('keeping several and trashing the rest is one step, which undo does not take apart', async () => {
  const [a, b, c] = await identical('x.jpg', 'y.jpg', 'z.jpg');
  await library.call('duplicates.resolve', { keep: a, alsoKeep: [b], trash: [c] });
  await expect(library.call('history.undo', {})).rejects.toThrow('trash cannot be undone');
  expect(await groupsIn(library)).toEqual([]);
});

test('the folders that lose photos are named, and live on as albums of the kept files', async () => {
  await library.write('Print/own.jpg', { seed: 401 });
  const [keep, ...trash] = await identical('all/a.jpg', 'all/a copy.jpg', 'Print/a.jpg', 'old/Print/a.jpg');
  const groups = [{ keep, trash }];
  const losing = await library.call('duplicates.losingFolders', { groups });
  expect(losing).toMatchObject([
    { path: library.at('Print'), name: 'Print', losing: 1, photos: 2 },
    { path: library.at('old/Print'), name: 'Print', losing: 1, photos: 1 },
  ]);

  const folders = losing.map(({ folder }) => folder);
  expect(await library.call('duplicates.keepAsAlbums', { folders })).toMatchObject({ changed: 3 });
  expect(await library.call('duplicates.keepAsAlbums', { folders })).toMatchObject({ changed: 0 });
  await library.call('duplicates.resolveExact', { groups });
  expect(await library.list()).toMatchObject({
    'all/a.jpg': { albums: [{ name: 'Print' }, { name: 'Print (2)' }] },
    'Print/own.jpg': { albums: [{ name: 'Print' }] },
  });
});

test.each(['duplicates', 'grid'])('undo says that it cannot reverse trashing from the %s', async (from) => {
  const [a, b] = await identical('stays.jpg', 'goes.jpg');
  await library.call('photos.rate', { ids: [b], rating: 4 });
  await library.call('photos.rate', { ids: [a], rating: 2 });
  await (from === 'grid' ? library.call('files.trash', { ids: [b] }) : resolve(a, b));
  await library.call('tags.add', { ids: [a], tag: 'Later' });

  expect(await library.call('history.undo', {})).toMatchObject({ changed: 1 });
  for (const _ of ['once', 'again'])
    await expect(library.call('history.undo', {})).rejects.toThrow('trash cannot be undone');
  expect((await library.list())['stays.jpg']).toMatchObject({ rating: from === 'grid' ? 2 : 4, tags: [] });
});

test('trashing that moves nothing leaves undo as it was', async () => {
  const [a] = await identical('vanishes.jpg');
  await library.call('photos.rate', { ids: [a], rating: 2 });
  rmSync(library.at('vanishes.jpg'));
  expect(await library.call('files.trash', { ids: [a] })).toMatchObject({ trashed: 0 });
  expect(await library.call('history.undo', {})).toMatchObject({ changed: 1 });
});

test.each(['gif', 'webp', 'tiff'] as const)('a %s of several pages goes only for an identical file', async (type) => {
  const small = { seed, width: 160, height: 120 };
  const pages = [await library.write('still.jpg', small), await library.write('next.jpg', { ...small, seed: 200 })];
  await sharp(pages, { join: { animated: true } }).toFile(library.at(`pages.${type}`));
  copyFileSync(library.at(`pages.${type}`), library.at(`same.${type}`));
  await library.index();
  const [still, several, same] = await Promise.all(['still.jpg', `pages.${type}`, `same.${type}`].map(library.id));
  expect(await resolve(still, several)).toEqual({
    trashed: 0,
    failures: [{ path: library.at(`pages.${type}`), reason: expect.stringContaining('several frames or pages') }],
  });
  expect(await resolve(several, same)).toEqual({ trashed: 1, failures: [] });
});

test('the file with a caption is suggested over a larger one without', async () => {
  const path = await library.write('bare.jpg', { seed });
  const xmp = xmpWith('xmlns:dc="http://purl.org/dc/elements/1.1/" dc:description="Harbour"');
  await sharp(path).withXmp(xmp).jpeg({ quality: 50 }).toFile(library.at('captioned.jpg'));
  await library.index();
  const best = await library.id('captioned.jpg');
  expect((await library.call('duplicates.find', {})).groups).toMatchObject([{ kind: 'copy', best }]);
});

test('two PNGs with the same pixels are copies, though only one has a capture time', async () => {
  const path = await library.write('source.jpg', { seed });
  await sharp(path).toFile(library.at('bare.png'));
  await sharp(path)
    .withExif({ IFD2: { DateTimeOriginal: '2020:05:01 10:00:00' } })
    .toFile(library.at('dated.png'));
  rmSync(path);
  await library.index();
  expect(await groupsIn(library)).toEqual(['copy: bare.png, dated.png']);
});

test('nothing is trashed when a file was overwritten and indexed again after it was compared', async () => {
  const [a, b] = await identical('overwritten.jpg', 'last.jpg');
  await groupsIn(library);
  await library.write('overwritten.jpg', { seed: 300 });
  await library.index();
  await expect(resolve(a, b)).rejects.toThrow('overwritten.jpg has changed since it was compared');
  expect(inTrash()).toEqual([]);
});

test('a damaged file is not kept in place of a sound one', async () => {
  const path = await library.write('sound.jpg', { seed });
  writeFileSync(library.at('cut.jpg'), readFileSync(path).subarray(0, 4000));
  await library.index();
  await expect(resolve(await library.id('cut.jpg'), await library.id('sound.jpg'))).rejects.toThrow(
    'cut.jpg is damaged',
  );
});

test.each([
  ['foreign data', withForeignData],
  ['a broken table', withBrokenTable],
])('nor is one with %s behind a sound preview', async (name, edit) => {
  const { whole, bare, preview } = await cameraFiles({ seed });
  writeFileSync(library.at('camera.jpg'), whole);
  writeFileSync(library.at(`${name}.jpg`), jpegWithPreview(bare, preview, { edit }));
  await library.index();
  const { 'camera.jpg': sound, [`${name}.jpg`]: spoilt } = await library.list();
  const thumbnail = readFileSync(spoilt.thumbnail);
  expect(spoilt.damaged).toBe(false);
  expect(await library.call('duplicates.prove', { ids: [spoilt.id, sound.id] })).toMatchObject({
    best: sound.id,
    reasons: { [spoilt.id]: 'damaged' },
  });
  await expect(resolve(spoilt.id, sound.id)).rejects.toThrow(`${name}.jpg is damaged`);
  await library.index();
  // It has been read again from its picture, if that decodes at all.
  const again = (await library.list())[`${name}.jpg`];
  expect(again && readFileSync(again.thumbnail)).not.toEqual(thumbnail);
});

test('a RAW and its JPEG, and two paths to one file, are refused either way round', async () => {
  linkSync(await writePair(library, 'shot'), library.at('hard.jpg'));
  await identical('target.jpg', 'soft.jpg');
  // What the disk says now counts, not what the last scan saw.
  rmSync(library.at('soft.jpg'));
  symlinkSync(library.at('target.jpg'), library.at('soft.jpg'));

  for (const [one, other, reason] of [
    ['shot.jpg', 'shot.dng', 'RAW and JPEG'],
    ['shot.jpg', 'hard.jpg', 'two paths to one file'],
    ['target.jpg', 'soft.jpg', 'two paths to one file'],
  ]) {
    const [a, b] = [await library.id(one), await library.id(other)];
    await expect(resolve(a, b)).rejects.toThrow(reason);
    await expect(resolve(b, a)).rejects.toThrow(reason);
  }
  expect(inTrash()).toEqual([]);
});

test('the JPEG with a RAW behind it is suggested, and its RAW stays if it is trashed', async () => {
  copyFileSync(await writePair(library, 'card/p'), library.at('p.jpg'));
  await library.index();
  const [lone, paired] = [await library.id('p.jpg'), await library.id('card/p.jpg')];
  expect((await library.call('duplicates.find', {})).groups).toMatchObject([{ best: paired }]);
  await resolve(lone, paired);
  expect(await library.names()).toEqual(['card/p.dng', 'p.jpg']);
  expect(await groupsIn(library)).toEqual([]);
});

test('two calls that each keep what the other trashes leave one file', async () => {
  const [a, b] = await identical('first.jpg', 'second.jpg');
  const outcomes = await Promise.allSettled([resolve(a, b), resolve(b, a)]);
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  expect(existsSync(library.at('first.jpg'))).toBe(true);
});

test('settling many groups passes over one that is not identical', async () => {
  await library.write('other.jpg', { seed: 100 });
  const [keep, same] = await identical('one.jpg', 'same.jpg');
  const groups = [await library.id('other.jpg'), same].map((id) => ({ keep, trash: [id] }));
  expect(await library.call('duplicates.resolveExact', { groups })).toEqual({
    trashed: 1,
    failures: [{ path: library.at('other.jpg'), reason: expect.stringContaining('no longer identical') }],
  });
  expect(inTrash()).toEqual(['same.jpg']);
});
