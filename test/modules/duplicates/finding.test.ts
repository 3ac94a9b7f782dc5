import { appendFileSync, copyFileSync, linkSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { editedCopy, edits } from '../../../bench/common/edits.ts';
import { drawPage, pageKinds } from '../../../bench/common/pages.ts';
import { seededRandom } from '../../../src/shared/random.ts';
import { cameraFiles } from '../../media/jpegWithPreview.ts';
import { temporaryLibrary } from '../../support/library.ts';
import { drawScene, writeFile } from '../../support/pictures.ts';
import { groupsIn, writePair, writeSmaller, xmpWith } from './support.ts';

const LARGE = { width: 480, height: 320 };

test('every edit, and several at once, makes a copy, among pictures that are not copies', async () => {
  const library = temporaryLibrary();
  const random = seededRandom(1);
  const recipes = [...edits.map((edit) => [edit]), ['trimmed', 'turned', 'grey', 'resized', 'JPEG 30'] as const];
  const expected: string[] = [];
  for (const [seed, recipe] of recipes.entries()) {
    const original = await library.write(`${seed}.jpg`, { seed, ...LARGE });
    writeFile(library.at(`${seed} ${recipe}.jpg`), await editedCopy(original, [...recipe], random));
    expected.push(`copy: ${seed} ${recipe}.jpg, ${seed}.jpg`);
  }
  for (let seed = 100; seed < 110; seed++) await library.write(`${seed}.jpg`, { seed, hue: 200 });
  await library.index();
  expect(await groupsIn(library)).toEqual(expected);
  const { groups } = await library.call('duplicates.find', {});
  const suggested = await library.call('photos.get', { ids: groups.map(({ best }) => best!) });
  expect(suggested.map(({ name }) => name).sort()).toEqual(recipes.map((_, seed) => `${seed}.jpg`));
});

test('a camera’s file is a copy of one that has lost only its embedded preview', async () => {
  const library = temporaryLibrary();
  const { whole, bare } = await cameraFiles();
  writeFile(library.at('camera.jpg'), whole);
  writeFile(library.at('tagged.jpg'), bare);
  await writeSmaller(library, 'camera.jpg', 'web.jpg');
  await library.index();
  expect(await groupsIn(library)).toEqual(['copy: camera.jpg, tagged.jpg, web.jpg']);
});

test('the three kinds are told apart, and each shows a picture once, by its best file', async () => {
  const library = temporaryLibrary();
  await library.write('a.jpg', { ...LARGE, takenAt: '2024-06-01T14:03:00' });
  copyFileSync(library.at('a.jpg'), library.at('a copy.jpg'));
  await writeSmaller(library, 'a.jpg', 'web.jpg');
  // The same pixels a second later are another frame, whatever links them through the undated copy.
  await library.write('b.jpg', { ...LARGE, takenAt: '2024-06-01T14:03:01' });
  await library.index();

  const groups = await groupsIn(library);
  expect(groups).toEqual([
    expect.stringMatching(/^copy: [ab].jpg, web.jpg$/),
    'exact: a copy.jpg, a.jpg',
    'similar: a.jpg, b.jpg',
  ]);
  const { groups: exact } = await library.call('duplicates.find', { kinds: ['exact'] });
  expect(exact).toMatchObject([
    { best: await library.id('a.jpg'), spareBytes: readFileSync(library.at('a.jpg')).length },
  ]);
});

test('frames of one second are similar shots, and a file with other metadata is a copy', async () => {
  const library = temporaryLibrary();
  const exif = { IFD2: { DateTimeOriginal: '2024:06:01 14:03:00' } };
  const blink = {
    input: { create: { width: 6, height: 3, channels: 3, background: 'black' } },
    left: 200,
    top: 150,
  } as const;
  await drawScene(LARGE).withExif(exif).toFile(library.at('1.jpg'));
  await drawScene(LARGE).composite([blink]).withExif(exif).toFile(library.at('2.jpg'));
  await drawScene(LARGE)
    .withExif({ ...exif, IFD0: { Artist: 'Someone' } })
    .toFile(library.at('1 signed.jpg'));
  await library.index();
  expect(await groupsIn(library)).toEqual([
    'copy: 1 signed.jpg, 1.jpg',
    expect.stringMatching(/^similar: 1.*, 2.jpg$/),
  ]);
});

test('a slow pan is not chained into one group, and none of it is a copy', async () => {
  const library = temporaryLibrary();
  const view = await drawScene({ width: 600, height: 600 }).png().toBuffer();
  for (let frame = 0; frame < 30; frame++) {
    await sharp(view)
      .extract({ left: 10 * frame, top: 150, width: 300, height: 240 })
      .toFile(library.at(`${frame}.jpg`));
  }
  await library.index();
  const { groups } = await library.call('duplicates.find', {});
  expect(new Set(groups.map(({ kind }) => kind))).toEqual(new Set(['similar']));
  expect(Math.max(...groups.map(({ ids }) => ids.length))).toBeLessThan(16);
});

test('pages, screenshots and nearly empty pictures are not copies of each other, but a resized page is one', async () => {
  const library = temporaryLibrary();
  const random = seededRandom(2);
  for (const kind of pageKinds) {
    for (const name of ['0.jpg', '1.jpg', '2.jpg', '3.png', '4.png'])
      await drawPage(kind, random).toFile(library.at(`${kind}${name}`));
  }
  for (const background of ['black', 'white', '#fefefe', 'red']) {
    await sharp({ create: { ...LARGE, channels: 3, background } }).toFile(library.at(`${background}.jpg`));
  }
  await writeSmaller(library, 'scan0.jpg', 'mailed scan.jpg');
  await writeSmaller(library, 'screenshot3.png', 'mailed screenshot.jpg');
  await library.index();
  const expected = ['copy: mailed scan.jpg, scan0.jpg', 'copy: mailed screenshot.jpg, screenshot3.png'];
  expect(await groupsIn(library)).toEqual(expected);

  // The answers of the close looks are stored.
  await library.reopen(() => rmSync(`${library.libraryFolder}/thumbnails`, { recursive: true }));
  expect(await groupsIn(library)).toEqual(expected);
});

test('a picture that is there many times with other metadata is one group, also within a filter', async () => {
  const library = temporaryLibrary();
  const bytes = await drawScene().jpeg().toBuffer();
  for (let copy = 0; copy < 40; copy++)
    appendFileSync(writeFile(library.at(`${copy < 37 ? 'early' : 'late'}/${copy}.jpg`), bytes), `${copy}`);
  await library.index();
  expect((await library.call('duplicates.find', {})).groups).toMatchObject([{ kind: 'copy', ids: { length: 40 } }]);
  expect(await groupsIn(library, { text: 'late' })).toEqual(['copy: late/37.jpg, late/38.jpg, late/39.jpg']);
});

test.each([true, false])(
  'a RAW and its JPEG, and two paths to one file, are never duplicates (paired: %s)',
  async (pairRawWithJpeg) => {
    const library = temporaryLibrary();
    await library.call('settings.set', { pairRawWithJpeg });
    await writePair(library, 'shot');
    await library.write('linked.jpg', { seed: 2 });
    linkSync(library.at('linked.jpg'), library.at('hard.jpg'));
    symlinkSync(library.at('linked.jpg'), library.at('soft.jpg'));
    await library.index();
    expect(await library.names({ types: ['raw'] })).toEqual(['shot.dng']);
    expect(await groupsIn(library)).toEqual([]);

    copyFileSync(library.at('linked.jpg'), library.at('real copy.jpg'));
    await library.index();
    expect(await groupsIn(library)).toEqual([
      expect.stringMatching(/^exact: (\w+.jpg, real copy.jpg|real copy.jpg, soft.jpg)$/),
    ]);
  },
);

test('the suggestion is the largest, and never damaged or offline', async () => {
  const library = temporaryLibrary();
  const drive = `${library.base}/drive`;
  const large = await drawScene(LARGE).jpeg().toBuffer();
  writeFile(`${drive}/large.jpg`, large);
  await sharp(large).resize(300).toFile(library.at('small.jpg'));
  const cut = (
    await drawScene({ seed: 2, ...LARGE })
      .jpeg()
      .toBuffer()
  ).subarray(0, 5000);
  for (const name of ['cut 1.jpg', 'cut 2.jpg']) writeFile(library.at(name), cut);
  await library.index();
  await library.call('folders.add', { path: drive });
  await library.index();
  const suggestions = async () => (await library.call('duplicates.find', {})).groups.map(({ best }) => best);
  expect(await suggestions()).toEqual([
    null,
    ...(await library.call('photos.find', { paths: [`${drive}/large.jpg`] })),
  ]);

  renameSync(drive, `${drive} unplugged`);
  await library.index();
  expect(await suggestions()).toEqual([null, await library.id('small.jpg')]);
});

test('the groups follow files that arrive, change and leave', async () => {
  const library = temporaryLibrary();
  await library.index();
  expect(await groupsIn(library)).toEqual([]);
  await library.write('a.jpg', LARGE);
  await library.index();
  expect(await groupsIn(library)).toEqual([]);

  copyFileSync(library.at('a.jpg'), library.at('a2.jpg'));
  await writeSmaller(library, 'a.jpg', 'b.jpg');
  await library.index();
  expect(await groupsIn(library)).toEqual(['copy: a.jpg, b.jpg', 'exact: a.jpg, a2.jpg']);

  await library.call('files.trash', { ids: [await library.id('a.jpg')] });
  expect(await groupsIn(library)).toEqual(['copy: a2.jpg, b.jpg']);

  await library.write('b.jpg', { seed: 9 });
  await library.index();
  expect(await Promise.all([groupsIn(library), groupsIn(library)])).toEqual([[], []]);
});

test('the suggestion follows a caption that is typed or comes in a sidecar, and a RAW that arrives', async () => {
  const library = temporaryLibrary();
  await writePair(library, 'a');
  renameSync(library.at('a.dng'), `${library.base}/aside.dng`);
  for (const name of ['bb.jpg', 'ccc.jpg', 'dddd.jpg']) copyFileSync(library.at('a.jpg'), library.at(name));
  const suggestions: (number | null)[] = [];
  const suggest = async () => {
    await library.index();
    suggestions.push((await library.call('duplicates.find', {})).groups[0].best);
  };
  await suggest();
  const ids = await Promise.all(['a.jpg', 'bb.jpg', 'ccc.jpg', 'dddd.jpg'].map(library.id));
  await library.call('photos.correct', { ids: [ids[1]], caption: 'Rome' });
  await suggest();
  const notes = 'xmlns:dc="http://purl.org/dc/elements/1.1/" dc:description="Rome" dc:title="Forum"';
  writeFile(library.at('ccc.jpg.xmp'), Buffer.from(xmpWith(notes)));
  await suggest();
  renameSync(`${library.base}/aside.dng`, library.at('dddd.dng'));
  await suggest();
  expect(suggestions).toEqual(ids);
});

test('a search for identical files alone leaves the other kinds to the next search', async () => {
  const library = temporaryLibrary();
  const path = await library.write('a.jpg', { width: 800, height: 600 });
  copyFileSync(path, library.at('b.jpg'));
  writeFile(library.at('small.jpg'), await sharp(path).resize(400).toBuffer());
  await library.index();

  const { groups } = await library.call('duplicates.find', { kinds: ['exact'] });
  expect(groups).toMatchObject([{ kind: 'exact', ids: { length: 2 } }]);
  expect(await groupsIn(library)).toEqual([
    expect.stringMatching(/^copy: [ab].jpg, small.jpg$/),
    'exact: a.jpg, b.jpg',
  ]);
});
