import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { metadataOfSidecar, openXmpSidecar } from '../../../src/main/media/metadata/sidecars.ts';
import { editOf, replaceFile } from '../../indexing/support.ts';
import { rawFile } from '../../media/rawFiles.ts';
import { temporaryLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';

const xmp = (rating, ...keywords) => `<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/" xmp:Rating="${rating}">
<dc:subject><rdf:Bag>${keywords.map((keyword) => `<rdf:li>${keyword}</rdf:li>`).join('')}</rdf:Bag></dc:subject>
</rdf:Description></rdf:RDF></x:xmpmeta>`;

async function onePhoto(options = {}) {
  const library = temporaryLibrary(options);
  await library.write('a.jpg');
  await library.index();
  const marks = async () => {
    const { rating, tags } = (await library.list())['a.jpg'];
    return [rating, ...tags.map(({ path }) => path)];
  };
  return { library, ids: [await library.id('a.jpg')], marks, sidecar: library.at('a.jpg.xmp') };
}

test('a sidecar that arrives later is read, and never overrules an edit made in the app', async () => {
  const { library, ids, marks, sidecar } = await onePhoto();
  writeFile(sidecar, xmp(2, 'cat', 'dog'));
  await library.index();
  expect(await marks()).toEqual([2, 'cat', 'dog']);

  await library.call('photos.rate', { ids, rating: 0 });
  await library.call('tags.remove', { ids, tag: 'cat' });
  const dog = (await library.call('tags.list', {})).find(({ name }) => name === 'dog');
  await library.call('tags.rename', { id: dog!.id, to: 'Animals/Dog' });
  writeFile(sidecar, xmp(5, 'cat', 'dog', 'new'));
  await library.index();
  expect(await marks()).toEqual([0, 'Animals/Dog', 'new']);
});

test('sidecars written on request carry the marks to a new library, and leave the original alone', async () => {
  const { library, ids } = await onePhoto();
  const original = readFileSync(library.at('a.jpg'));
  await library.write('unmarked.jpg', { seed: 2 });
  await library.index();
  await library.call('photos.rate', { ids, rating: 4 });
  await library.call('tags.add', { ids, tag: 'Places/<Rome> & "more"' });
  expect(await library.call('sidecars.write', {})).toEqual({ written: 1, failures: [], conflicts: [] });

  const other = temporaryLibrary();
  await other.call('folders.add', { path: library.photos });
  await other.index();
  expect(Object.values(await other.list({ minRating: 4 }))).toMatchObject([
    { name: 'a.jpg', tags: [{ path: 'Places/<Rome> & "more"' }] },
  ]);
  expect(readFileSync(library.at('a.jpg'))).toEqual(original);
});

test('a sidecar that does not parse is reported and left as it is', async () => {
  const { library, ids, sidecar } = await onePhoto();
  writeFile(sidecar, '<x:xmpmeta><broken');
  await library.call('photos.rate', { ids, rating: 4 });
  expect(await library.call('sidecars.write', {})).toMatchObject({
    written: 0,
    failures: [{ path: library.at('a.jpg') }],
  });
  expect(readFileSync(sidecar, 'utf8')).toBe('<x:xmpmeta><broken');
});

test('with the setting on, sidecars follow each edit, and what undo takes off stays off', async () => {
  const { library, ids, marks, sidecar } = await onePhoto({ mode: 'watch' });
  const text = () => (existsSync(sidecar) ? readFileSync(sidecar, 'utf8') : '');
  await library.call('settings.set', { writeSidecars: true });
  await library.call('tags.add', { ids, tag: 'Mistake' });
  await library.call('photos.rate', { ids, rating: 3 });
  await expect.poll(text).toMatch(/Mistake/);

  await library.call('history.undo', {});
  await library.call('history.undo', {});
  await library.index();
  expect(await marks()).toEqual([0]);
  await expect.poll(text).not.toMatch(/Mistake/);
  await library.index();
  expect(await marks()).toEqual([0]);
});

test('what undo takes off stays off when a sidecar written earlier is read', async () => {
  const { library, ids, marks } = await onePhoto();
  await library.call('tags.add', { ids, tag: 'Mistake' });
  await library.call('photos.rate', { ids, rating: 3 });
  await library.call('sidecars.write', {});
  await library.call('history.undo', {});
  await library.call('history.undo', {});
  await library.index();
  expect(await marks()).toEqual([0]);
});

test('a command that edits writes its sidecars before it ends', async () => {
  const { library, ids, sidecar } = await onePhoto();
  await library.call('settings.set', { writeSidecars: true });
  await library.call('tags.add', { ids, tag: 'Written' });
  await library.reopen();
  expect(readFileSync(sidecar, 'utf8')).toMatch(/Written/);
});

test('a Takeout record that another tool has rewritten still gives its date and place', async () => {
  const { library } = await onePhoto();
  const record = {
    photoTakenTime: { timestamp: 1_560_600_000 },
    description: null,
    geoData: { latitude: null, longitude: null },
    geoDataExif: { latitude: '41.9', longitude: '12.5' },
  };
  writeFile(library.at('a.jpg.json'), JSON.stringify(record));
  await library.index();
  expect((await library.list())['a.jpg']).toMatchObject({
    takenAt: expect.stringMatching(/^2019-06-1/),
    gps: { lat: 41.9, lon: 12.5 },
  });
});

test('what is written for a RAW alone does not reach its JPEG through the sidecar that they share', async () => {
  const { library, marks } = await onePhoto();
  writeFile(library.at('a.dng'), await rawFile({ previews: [900] }));
  await library.index();
  const ids = [await library.id('a.dng')];
  await library.call('tags.add', { ids, tag: 'Negative' });
  await library.call('photos.rate', { ids, rating: 5 });
  await library.call('sidecars.write', {});
  expect(readFileSync(library.at('a.xmp'), 'utf8')).toMatch(/Negative/);
  await library.index();
  expect(await marks()).toEqual([0]);
});

/** As another program would, a moment after Tessera's last edit. */
function writeLater(path: string, text: string) {
  const later = new Date(Date.now() + 1000);
  utimesSync(writeFile(path, text), later, later);
}

const marksInSidecar = async (path: string) => {
  const { rating, keywords } = metadataOfSidecar(await openXmpSidecar(path));
  return [rating, ...keywords];
};

describe.for(['before', 'after'])('another program’s edit, which a scan sees %s the next writing,', (when) => {
  async function editedElsewhere(...theirs: [rating: number, ...keywords: string[]]) {
    const photo = await onePhoto();
    const { library, ids, sidecar } = photo;
    for (const tag of ['Both', 'Ours']) await library.call('tags.add', { ids, tag });
    await library.call('photos.rate', { ids, rating: 3 });
    await library.call('sidecars.write', {});
    writeLater(sidecar, xmp(...theirs));
    if (when === 'before') await library.index();
    return photo;
  }

  test('is merged with what changed here', async () => {
    const { library, ids, marks, sidecar } = await editedElsewhere(5, 'Both', 'Ours', 'Theirs');
    await library.call('tags.remove', { ids, tag: 'Ours' });
    await library.call('tags.add', { ids, tag: 'New' });
    expect(await library.call('sidecars.write', {})).toEqual({ written: 1, failures: [], conflicts: [] });
    expect(await marksInSidecar(sidecar)).toEqual([5, 'Both', 'New', 'Theirs']);
    await library.index();
    expect(await marks()).toEqual([5, 'Both', 'New', 'Theirs']);
  });

  test('is not undone where it took a keyword out', async () => {
    const { library, marks, sidecar } = await editedElsewhere(3, 'Both');
    for (const _ of [1, 2]) {
      expect((await library.call('sidecars.write', {})).conflicts).toMatchObject([
        { reason: expect.stringMatching(/Ours/) },
      ]);
      expect(await marksInSidecar(sidecar)).toEqual([3, 'Both']);
    }
    expect(await marks()).toEqual([3, 'Both', 'Ours']);
  });
});

test('where both have rated a photo, the newer rating stays in the sidecar', async () => {
  const { library, ids, marks, sidecar } = await onePhoto();
  await library.call('photos.rate', { ids, rating: 3 });
  const ratedAt = Date.now();
  await expect.poll(() => Date.now()).toBeGreaterThan(ratedAt);
  writeLater(sidecar, xmp(5));
  expect((await library.call('sidecars.write', {})).conflicts).toMatchObject([
    { reason: expect.stringMatching(/5 stars/) },
  ]);
  expect([await marksInSidecar(sidecar), await marks()]).toEqual([[5], [3]]);

  await library.call('photos.rate', { ids, rating: 3 });
  expect((await library.call('sidecars.write', {})).conflicts).toEqual([]);
  expect(await marksInSidecar(sidecar)).toEqual([3]);
});

test('a rating that another program has since cleared stays cleared, but a new sidecar’s 0 gives way', async () => {
  const { library, ids, sidecar } = await onePhoto();
  const rateThenClear = async (rating) => {
    await library.call('photos.rate', { ids, rating });
    const ratedAt = Date.now();
    await expect.poll(() => Date.now()).toBeGreaterThan(ratedAt);
    writeLater(sidecar, xmp(0));
    const { conflicts } = await library.call('sidecars.write', {});
    return [await marksInSidecar(sidecar), conflicts.length];
  };
  expect(await rateThenClear(3)).toEqual([[3], 0]);
  expect(await rateThenClear(4)).toEqual([[0], 1]);
});

test('a sidecar that is left behind says nothing about the next photo of its name', async () => {
  const { library, marks, sidecar } = await onePhoto();
  writeFile(sidecar, xmp(4, 'Old').replace('xmp:Rating', 'xmp:CreateDate="2001-01-01T00:00:00" xmp:Rating'));
  await library.index();
  renameSync(library.at('a.jpg'), library.at('moved.jpg'));
  await library.write('a.jpg', { seed: 2 });
  await library.index();
  expect(await marks()).toEqual([0]);
  expect((await library.list())['moved.jpg']).toMatchObject({ rating: 4, tags: [{ path: 'Old' }] });

  const ids = [await library.id('a.jpg')];
  await library.call('tags.add', { ids, tag: 'New' });
  await library.call('sidecars.write', { ids });
  await library.index();
  expect([await marks(), await marksInSidecar(sidecar)]).toEqual([
    [0, 'New'],
    [0, 'New'],
  ]);
  expect((await library.list())['a.jpg'].takenAt).not.toMatch(/^2001/);

  writeLater(sidecar, xmp(2, 'New', 'Theirs'));
  await library.index();
  expect(await marks()).toEqual([2, 'New', 'Theirs']);
});

test('undoing a relink makes the sidecar that came with it left behind again', async () => {
  const { library, ids, marks, sidecar } = await onePhoto();
  writeFile(
    sidecar,
    xmp(4, 'Old').replace(
      'xmp:Rating',
      'exif:DateTimeOriginal="2001-01-01T00:00:00" xmlns:exif="http://ns.adobe.com/exif/1.0/" xmp:Rating',
    ),
  );
  await library.index();
  rmSync(library.at('a.jpg'));
  await library.index();
  await library.write('a.jpg', { seed: 2 });
  const shown = async () => {
    await library.index();
    return [(await library.list())['a.jpg'].takenAt, ...(await marks())];
  };
  const own = await shown();
  expect(own).toEqual([expect.not.stringMatching(/^2001/), 0]);

  await library.call('missing.relink', { id: ids[0], photoId: await library.id('a.jpg') });
  expect(await shown()).toEqual(['2001-01-01T00:00:00', 4, 'Old']);
  await library.call('history.undo', {});
  expect(await shown()).toEqual(own);
  await library.call('history.redo', {});
  expect(await shown()).toEqual(['2001-01-01T00:00:00', 4, 'Old']);
});

test('a sidecar that breaks is listed under Problems, and what it said stays', async () => {
  const { library, sidecar } = await onePhoto();
  const dated = xmp(4).replace('xmp:Rating', 'xmp:CreateDate="2001-01-01T00:00:00" xmp:Label="Red" xmp:Rating');
  writeFile(sidecar, dated);
  await library.index();
  writeFile(sidecar, dated.slice(0, -20));
  await library.call('problems.retry', {});
  await library.index();
  expect(await library.call('problems.list', {})).toMatchObject([{ path: sidecar, kind: 'sidecar' }]);
  expect((await library.list())['a.jpg']).toMatchObject({ takenAt: '2001-01-01T00:00:00', label: 'Red', rating: 4 });
  rmSync(sidecar);
  expect(await library.index()).toMatchObject({ problems: 0 });
});

test.skipIf(process.platform === 'win32')('a named pipe in a sidecar’s place is a failure, and no wait', async () => {
  const { library, ids, sidecar } = await onePhoto();
  execFileSync('mkfifo', [sidecar]);
  await library.call('photos.rate', { ids, rating: 1 });
  expect((await library.call('sidecars.write', {})).failures).toMatchObject([
    { reason: expect.stringMatching(/not a regular file/) },
  ]);
});

test('a caption that arrives later can be searched, and goes into a resized export with the sidecar’s date', async () => {
  const { library, ids, sidecar } = await onePhoto();
  const caption = '<dc:description><rdf:Alt><rdf:li>Lighthouse</rdf:li></rdf:Alt></dc:description><dc:subject>';
  writeFile(
    sidecar,
    xmp(0).replace('<dc:subject>', caption).replace('xmp:Rating', 'xmp:CreateDate="2001-02-03T04:05:06" xmp:Rating'),
  );
  await library.index();
  expect(await library.names({ text: 'lighthouse' })).toEqual(['a.jpg']);
  await library.call('files.export', { ids, folder: library.at('out'), longSide: 100 });
  await library.index();
  expect((await library.list())['out/a.jpg']).toMatchObject({ caption: 'Lighthouse', takenAt: '2001-02-03T04:05:06' });
});

test('a sidecar’s orientation turns its photo everywhere, and not an identical file', async () => {
  const { library, ids, sidecar } = await onePhoto();
  copyFileSync(library.at('a.jpg'), library.at('twin.jpg'));
  writeFile(
    sidecar,
    xmp(0).replace('xmp:Rating', 'xmlns:tiff="http://ns.adobe.com/tiff/1.0/" tiff:Orientation="6" xmp:Rating'),
  );
  await library.index();
  const photos = await library.list();
  expect(photos).toMatchObject({ 'a.jpg': { width: 160, height: 240 }, 'twin.jpg': { width: 240, height: 160 } });
  const { written } = await library.call('files.export', { ids, folder: join(library.base, 'out'), longSide: 240 });
  const shown = [photos['a.jpg'].thumbnail, (await library.engine.picture('full', String(ids[0]))).path, ...written];
  for (const path of shown) expect(await sharp(path).metadata()).toMatchObject({ width: 160, height: 240 });

  rmSync(sidecar);
  await library.index();
  expect((await library.list())['a.jpg']).toMatchObject({ width: 240, pictureKey: photos['twin.jpg'].pictureKey });
});

test.for([false, true])(
  'a restore holds against Tessera’s own later sidecars (kept up to date: %s)',
  async (writeSidecars) => {
    const { library, ids, marks, sidecar } = await onePhoto();
    await library.call('settings.set', { writeSidecars });
    await library.call('tags.add', { ids, tag: 'Wanted' });
    await library.call('sidecars.write', {});
    const [{ name }] = await library.call('backups.make', {});

    await library.write('later.jpg', { seed: 2 });
    await library.index();
    const both = [...ids, await library.id('later.jpg')];
    await library.call('tags.add', { ids: both, tag: 'Mistake' });
    await library.call('tags.remove', { ids, tag: 'Wanted' });
    await library.call('photos.rate', { ids: both, rating: 1 });
    await library.call('sidecars.write', {});
    writeLater(sidecar, xmp(1, 'Mistake', 'Theirs'));
    await library.index();

    await library.call('backups.restore', { name });
    await library.index();
    expect(await marks()).toEqual([0, 'Theirs', 'Wanted']);
    expect((await library.list())['later.jpg']).toMatchObject({ rating: 0, tags: [] });
    await library.call('sidecars.write', {});
    expect(await marksInSidecar(sidecar)).toEqual([0, 'Theirs', 'Wanted']);
  },
);

test('a sidecar is also left behind by a photo that has a new one of its name in another folder', async () => {
  const { library, ids, marks } = await onePhoto();
  await library.call('tags.add', { ids, tag: 'Old' });
  await library.call('sidecars.write', {});
  mkdirSync(library.at('moved'));
  renameSync(library.at('a.jpg'), library.at('moved/a.jpg'));
  await library.index();
  await library.call('sidecars.write', {});
  await library.write('a.jpg', { seed: 2 });
  await library.index();
  expect(await marks()).toEqual([0]);
});

test('photos that swapped names since the last scan get none of each other’s marks', async () => {
  const { library, ids, marks } = await onePhoto();
  await library.write('b.jpg', { seed: 2 });
  await library.index();
  await library.call('tags.add', { ids, tag: 'A' });
  await library.call('tags.add', { ids: [await library.id('b.jpg')], tag: 'B' });
  await library.call('sidecars.write', {});
  for (const end of ['.jpg', '.jpg.xmp'])
    for (const [from, to] of ['at', 'ba', 'tb']) renameSync(library.at(from + end), library.at(to + end));
  expect(await library.call('sidecars.write', {})).toMatchObject({ written: 0, failures: { length: 2 } });
  await library.index();
  expect(await marks()).toEqual([0, 'B']);
});

test('since the last scan, an edit gets its photo’s sidecar, and another picture of that name does not', async () => {
  const { library, ids, sidecar } = await onePhoto();
  const path = library.at('a.jpg');
  await library.call('photos.rate', { ids, rating: 4 });
  replaceFile(path, await editOf(path));
  expect(await library.call('sidecars.write', {})).toMatchObject({ written: 1 });

  rmSync(sidecar);
  renameSync(await library.write('other.jpg', { seed: 2 }), path);
  expect((await library.call('sidecars.write', {})).failures[0].reason).toContain('Another picture');
  expect(existsSync(sidecar)).toBe(false);
});

test('a restore keeps the rating that another program has since changed', async () => {
  const { library, ids, marks, sidecar } = await onePhoto();
  await library.call('photos.rate', { ids, rating: 4 });
  await library.call('sidecars.write', {});
  const [{ name }] = await library.call('backups.make', {});
  writeLater(sidecar, xmp(2));
  await library.index();
  await library.call('backups.restore', { name });
  await library.index();
  expect(await marks()).toEqual([2]);
});

test.for([
  ['later', 2, 'library'],
  ['earlier', 4, 'file'],
] as const)('an import weighs its rating against one that a sidecar got %s', async ([when, rating, kept]) => {
  const { library, ids, sidecar } = await onePhoto();
  const path = join(library.base, 'marks.json');
  await library.call('photos.rate', { ids, rating: 4 });
  await library.call('data.export', { path });
  writeLater(sidecar, xmp(2));
  if (when === 'earlier') utimesSync(sidecar, new Date(2005, 0, 1), new Date(2005, 0, 1));

  const other = temporaryLibrary();
  await other.call('folders.add', { path: library.photos });
  await other.index();
  expect((await other.call('data.import', { path })).conflicts).toMatchObject([{ library: 2, file: 4, kept }]);
  expect(Object.values(await other.list())).toMatchObject([{ rating }]);
});

test('of a sidecar that was left behind, only what another program changes counts for the next photo', async () => {
  const { library, marks, sidecar } = await onePhoto();
  writeFile(sidecar, xmp(4, 'Old'));
  await library.index();
  renameSync(library.at('a.jpg'), library.at('moved.jpg'));
  await library.write('a.jpg', { seed: 2 });
  await library.index();
  writeLater(sidecar, xmp(4, 'Old', 'Added').replace('xmp:Rating', 'xmp:Label="Red" xmp:Rating'));
  await library.index();
  expect([await marks(), (await library.list())['a.jpg'].label]).toEqual([[0, 'Added'], 'Red']);
});

test('with the setting on, photos that are renumbered get their sidecars under their new names', async () => {
  const library = temporaryLibrary();
  for (const seed of [1, 2]) await library.write(`${seed}.jpg`, { seed });
  await library.index();
  await library.call('settings.set', { writeSidecars: true });
  for (const number of [1, 2])
    await library.call('tags.add', { ids: [await library.id(`${number}.jpg`)], tag: `Was ${number}` });
  await library.reopen(() => {
    for (const number of [2, 1]) renameSync(library.at(`${number}.jpg`), library.at(`${number + 1}.jpg`));
  });
  await library.index();
  await library.reopen();
  for (const number of [1, 2])
    expect(await marksInSidecar(library.at(`${number + 1}.jpg.xmp`))).toEqual([0, `Was ${number}`]);
});
