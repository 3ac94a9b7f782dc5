import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, truncateSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setImmediate as turn } from 'node:timers/promises';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Stems } from '../../../src/main/modules/files/export/names.ts';
import type { Input } from '../../../src/shared/contract/index.ts';
import { PICTURE_FORMATS } from '../../../src/shared/exporting.ts';
import { nameError, nameKey, portableName } from '../../../src/shared/namePattern.ts';
import { setUpFiles } from '../../media/card.ts';
import { rawFile } from '../../media/rawFiles.ts';
import { makeLibrary, temporaryLibrary } from '../../support/library.ts';
import { writeMovie, writeStill } from '../../support/livePhotos.ts';
import { writeFile } from '../../support/pictures.ts';
import { writeVideo } from '../../support/videos.ts';
import { filesIn, unzip } from './support.ts';

const { exiftool, tag } = setUpFiles();
const library = makeLibrary();
const { call } = library;
afterAll(() => library.dispose());

const sidecar = (attributes: string) =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description
     xmlns:exif="http://ns.adobe.com/exif/1.0/" xmlns:photoshop="http://ns.adobe.com/photoshop/1.0/" ${attributes}/></rdf:RDF></x:xmpmeta>`;

const ODD_NAME = '<b>&"x\\..\\y#%?.jpg';
const TEXTS = {
  title: 'Fontäne <i>',
  caption: 'A & B\nsecond line',
  creator: 'Zoë (studio)',
  copyright: '© Zoë (2024)',
};
const OPEN_TAGS = ['Things/Fountain', 'annual'];
const PEOPLE_TAGS = ['People/Family/Ann Lee', 'Ann’s birthday', 'Guests/ann lee'];
const PLACE_TAGS = ['Places/Italy/Trevi', 'Trips/Trevi 2024', 'geo:lat=41.9'];

beforeAll(async () => {
  const thumbnail = await library.write('../thumbnail.jpg', { seed: 9, width: 48, height: 32 });
  await tag(
    await library.write('rome.jpg', { takenAt: '2024-06-02T10:00:00' }),
    ...['-GPSLatitude*=41.9009', '-GPSLongitude*=12.4833', '-Description=Old', '-XMP:Location=Trevi'],
    ...['-PersonInImage=Ann Lee', '-LensModel=18-35mm (EF)', `-ThumbnailImage<=${thumbnail}`],
  );
  await library.write('pair.JPG', { seed: 2, takenAt: '2024-06-01T09:00:00' });
  writeFile(library.at('pair.dng'), await rawFile({}));
  writeFile(library.at('pair.xmp'), sidecar('photoshop:SidecarForExtension="dng"'));
  writeFile(library.at('pair.JPG.xmp'), sidecar('exif:GPSLatitude="33,52.0S" exif:GPSLongitude="70,30.0W"'));
  await library.write(ODD_NAME, { seed: 3, takenAt: '2024-06-03T10:00:00' });
  await library.write('other/rome.png', { seed: 4 });
  writeFile(library.at('other/rome.xmp'), sidecar('photoshop:SidecarForExtension="CR2"'));
  const contentId = '0F0E0D0C-0B0A-4908-8706-050403020100';
  await writeStill(library.at('live.JPG'), { seed: 5, contentId });
  await writeMovie(library.at('live.MOV'), { seed: 5, contentId });
  await writeVideo(library.at('film.mov'), {
    seconds: 0.4,
    tags: { 'com.apple.quicktime.location.ISO6709': '+41.9009+012.4833/' },
  });
  await library.index('classic');
  const ids = [await library.id('rome.jpg'), await library.id('film.mov')];
  await call('photos.rate', { ids, rating: 4 });
  await call('photos.correct', { ids, ...TEXTS });
  await call('photos.correct', { ids: [ids[0]], rotate: 90 });
  for (const tag of [...OPEN_TAGS, ...PEOPLE_TAGS, ...PLACE_TAGS]) await call('tags.add', { ids, tag });
});

let exports = 0;
async function exportOf(names: string[], options: Partial<Input<'files.export'>> = {}) {
  const folder = options.folder ?? join(library.base, `out ${++exports}`);
  const answer = await call('files.export', { ids: await Promise.all(names.map(library.id)), folder, ...options });
  return { ...answer, folder };
}

const readTags = (path: string) => exiftool.readRaw(path, { readArgs: ['-n'] }) as Promise<Record<string, unknown>>;
const PRIVATE = /Ann\b|Trevi|Italy|Rome|41\.9|GPS/i;
const withoutFileNames = ({ SourceFile, FileName, Directory, ...tags }: Record<string, unknown>) =>
  JSON.stringify(tags);

describe('a resized export', () => {
  const carried = {
    Rating: 4,
    Subject: ['Fountain', 'annual'],
    HierarchicalSubject: ['Things|Fountain', 'annual'],
    Title: TEXTS.title,
    Description: TEXTS.caption,
    Creator: TEXTS.creator,
    Rights: TEXTS.copyright,
  };
  const sorted = (tags) => ({
    ...tags,
    Subject: tags.Subject.sort(),
    HierarchicalSubject: tags.HierarchicalSubject.sort(),
  });

  test.for(PICTURE_FORMATS)('as %s carries marks and corrections, and the place only when asked', async (format) => {
    const [path] = (await exportOf(['rome.jpg'], { format, longSide: 120 })).written;
    const tags = await readTags(path);
    expect(sorted(tags)).toMatchObject({
      ...carried,
      MIMEType: `image/${format}`,
      DateTimeOriginal: '2024:06:02 10:00:00',
      LensModel: '18-35mm (EF)',
    });
    // EXIF would spoil these.
    expect([tags.Artist, tags.Copyright]).toEqual([undefined, undefined]);
    expect(await sharp(path).metadata()).toMatchObject({ width: 80, height: 120 });
    expect(withoutFileNames(tags)).not.toMatch(PRIVATE);
    expect(tags).not.toHaveProperty('ThumbnailImage');

    const placed = await readTags((await exportOf(['pair.JPG'], { format, place: true })).written[0]);
    expect(placed).toMatchObject({ GPSLatitude: expect.closeTo(-33.86667, 4), GPSLongitude: -70.5 });
  });

  test('tells the place and the people, each when asked', async () => {
    const placed = await readTags((await exportOf(['rome.jpg'], { longSide: 99, place: true })).written[0]);
    expect(placed).toMatchObject({ GPSLatitude: expect.closeTo(41.9009, 6), Country: 'Italy' });
    expect(placed.Subject).toEqual(expect.arrayContaining(['Trevi', 'Trevi 2024']));
    expect(withoutFileNames(placed)).not.toMatch(/Ann\b/i);

    const named = await readTags((await exportOf(['rome.jpg'], { longSide: 99, people: true })).written[0]);
    expect(named).toMatchObject({
      PersonInImage: 'Ann Lee',
      Subject: expect.arrayContaining(['Ann Lee', 'Ann’s birthday']),
    });
    expect(withoutFileNames(named)).not.toMatch(/Trevi|Italy|GPS/);
  });

  test('withholds a keyword that names the photo’s own town, also once its position is removed', async () => {
    const ids = [await library.id('rome.jpg')];
    await call('tags.add', { ids, tag: 'Holiday in ROME' });
    const before = await exportOf(['rome.jpg'], { longSide: 99 });
    await call('photos.correct', { ids, gps: null });
    const after = await exportOf(['rome.jpg'], { longSide: 99 });
    for (let step = 0; step < 2; step++) await call('history.undo', {});
    expect([before, after].map(({ written }) => readFileSync(written[0]).includes('Holiday'))).toEqual([false, false]);
  });

  test('withholds a town or a first name that the library knows from other photos', async () => {
    const tags = ['Rome', 'Roma', 'Ann’s dog', 'Lee shore'];
    for (const tag of tags) await call('tags.add', { ids: [await library.id('live.JPG')], tag });
    const { written } = await exportOf(['live.JPG'], { longSide: 99 });
    for (const _ of tags) await call('history.undo', {});
    expect(await readTags(written[0])).toMatchObject({ Subject: 'Lee shore' });
  });

  test('of a video carries the same', async () => {
    const tags = await readTags((await exportOf(['film.mov'], { longSide: 64 })).written[0]);
    expect(sorted(tags)).toMatchObject({ ...carried, FileName: 'film.mp4' });
    expect(withoutFileNames(tags)).not.toMatch(PRIVATE);
    const placed = await readTags((await exportOf(['film.mov'], { format: 'jpeg', place: true })).written[0]);
    expect(placed).toMatchObject({ GPSLatitude: 41.9009, GPSLongitude: 12.4833 });
  });

  test('is smaller at a lower quality, and is the cover alone of a pair or a Live Photo', async () => {
    const [low, high] = [
      await exportOf(['pair.JPG', 'live.JPG'], { quality: 20 }),
      await exportOf(['pair.JPG'], { quality: 98 }),
    ];
    expect(filesIn(low.folder)).toEqual(['live.jpg', 'pair.jpg']);
    expect(statSync(low.written[0]).size).toBeLessThan(statSync(high.written[0]).size / 2);
  });

  test('fails, and does not drop them in silence, where a JPEG cannot hold the keywords', async () => {
    const ids = [await library.id('other/rome.png')];
    for (let count = 0; count < 25; count++) await call('tags.add', { ids, tag: `${count} ${'x'.repeat(900)}` });
    const { failures, folder } = await exportOf(['other/rome.png'], { longSide: 99 });
    expect([failures[0].reason, filesIn(folder)]).toEqual([expect.stringContaining('more than a JPEG holds'), []]);
    for (let count = 0; count < 25; count++) await call('history.undo', {});
  });
});

describe('originals', () => {
  test('go with their RAW, movie and sidecars, under one name and number', async () => {
    const folder = join(library.base, 'taken');
    writeFile(join(folder, '2024/1.xmp'), 'precious');
    await exportOf(['live.JPG', 'pair.dng', 'pair.JPG'], { folder, pattern: '{year}/{n}', oldestFirst: true });
    expect(filesIn(join(folder, '2024'))).toEqual(
      ['1 (2).JPG', '1 (2).JPG.xmp', '1 (2).dng', '1 (2).xmp', '1.xmp', '2.JPG', '2.MOV'].sort(),
    );
    for (const ending of ['.JPG', '.JPG.xmp', '.dng', '.xmp'])
      expect(readFileSync(join(folder, `2024/1 (2)${ending}`))).toEqual(readFileSync(library.at(`pair${ending}`)));
    expect(filesIn((await exportOf(['pair.JPG'], { sidecars: false })).folder)).toEqual(['pair.JPG', 'pair.dng']);
  });

  test('are counted apart from their sidecars', async () => {
    expect(await exportOf(['live.JPG', 'pair.JPG'])).toMatchObject({ written: { length: 6 }, sidecars: 2 });
    expect((await exportOf(['pair.JPG'], { sidecars: false })).sidecars).toBeUndefined();
  });

  test('stay as they are, and carry the user’s corrections in their sidecars', async () => {
    await call('photos.correct', { ids: [await library.id('pair.JPG')], caption: 'Coast', gps: null });
    const { folder } = await exportOf(['rome.jpg', 'pair.JPG']);
    await call('history.undo', {});
    expect(readFileSync(join(folder, 'rome.jpg'))).toEqual(readFileSync(library.at('rome.jpg')));
    expect(await readTags(join(folder, 'rome.jpg.xmp'))).toMatchObject({ Description: TEXTS.caption, Orientation: 6 });
    expect(await readTags(join(folder, 'pair.xmp'))).toMatchObject({
      Description: 'Coast',
      SidecarForExtension: 'dng',
    });
    expect(readFileSync(join(folder, 'pair.JPG.xmp'), 'utf8')).toMatch(/^(?!.*GPS).*Coast/s);
    expect(existsSync(library.at('rome.jpg.xmp'))).toBe(false);
  });

  test('carry the rating and tags in their sidecars, but gain no place or name', async () => {
    const { folder } = await exportOf(['rome.jpg', 'film.mov']);
    for (const name of ['rome.jpg.xmp', 'film.mov.xmp'])
      expect(await readTags(join(folder, name))).toMatchObject({
        Rating: 4,
        Subject: expect.arrayContaining(['annual']),
      });
    expect(withoutFileNames(await readTags(join(folder, 'film.mov.xmp')))).not.toMatch(PRIVATE);
  });

  test('of a RAW and a JPEG that are shown apart keep one name, with marks of their own', async () => {
    await call('settings.set', { pairRawWithJpeg: false });
    await call('photos.rate', { ids: [await library.id('pair.dng')], rating: 2 });
    const { folder } = await exportOf(['pair.dng', 'pair.JPG'], { pattern: '{n}' });
    const alone = await exportOf(['pair.JPG']);
    await call('history.undo', {});
    await call('settings.set', { pairRawWithJpeg: true });
    expect(filesIn(folder)).toEqual(['1.JPG', '1.JPG.xmp', '1.dng', '1.xmp']);
    expect(filesIn(alone.folder)).toEqual(['pair.JPG', 'pair.JPG.xmp']);
    expect(await readTags(join(folder, '1.xmp'))).toMatchObject({ Rating: 2 });
  });

  test('of two shots never share a name, nor take another file’s sidecar', async () => {
    const { folder } = await exportOf(['other/rome.png', 'rome.jpg'], { name: '../Client' });
    expect(filesIn(folder).filter((name) => !name.includes('.jpg.xmp'))).toEqual([
      '_._Client/rome (2).jpg',
      '_._Client/rome.png',
    ]);
  });

  test('are known to hold a position, in a sidecar too, and after the user has removed it', async () => {
    const ids = await Promise.all(['rome.jpg', 'pair.JPG', 'live.JPG'].map(library.id));
    await call('photos.correct', { ids: [ids[0]], gps: null });
    expect(await call('exports.summary', { ids, oldestFirst: true })).toMatchObject({
      first: { name: 'pair.JPG' },
      originals: { files: 5, withPosition: 2 },
    });
    const { written } = await exportOf(['rome.jpg'], { longSide: 99, place: true });
    expect(await readTags(written[0])).not.toHaveProperty('GPSLatitude');
    await call('history.undo', {});
  });

  test('are known to hold names, in the file or a sidecar, and after the user has taken them off', async () => {
    const own = temporaryLibrary();
    await tag(await own.write('file.jpg'), '-PersonInImage=Ann Lee');
    await tag(await own.write('keyword.jpg', { seed: 2 }), '-Subject=Ann’s birthday');
    await tag(await own.write('none.jpg', { seed: 3 }), '-Subject=annual');
    await own.write('given.jpg', { seed: 4 });
    await tag(await own.write('flat.jpg', { seed: 5 }), '-Subject=People/Bo');
    await own.index('classic');
    const ids = await Promise.all(['file.jpg', 'keyword.jpg', 'none.jpg', 'given.jpg', 'flat.jpg'].map(own.id));
    const withNames = () =>
      Promise.all(ids.map(async (id) => (await own.call('exports.summary', { ids: [id] })).originals.withNames));
    await own.call('tags.add', { ids: [ids[3]], tag: 'People/Ann Lee' });
    expect(await withNames()).toEqual([1, 1, 0, 0, 1]);
    await own.call('tags.remove', { ids: [ids[0]], tag: 'People/Ann Lee' });
    await own.call('sidecars.write', {});
    expect(await withNames()).toEqual([1, 1, 0, 1, 1]);
  });
});

describe('a ZIP', () => {
  test('holds exact copies under names that every system allows, and never replaces another', async () => {
    const { written, packed, folder } = await exportOf(['pair.JPG', ODD_NAME], { zip: true, name: 'Für: Ann.zip' });
    expect([written, packed]).toEqual([[join(folder, 'Für_ Ann.zip')], 3]);
    const again = await exportOf(['live.JPG'], {
      folder,
      zip: true,
      name: 'Für: Ann',
      longSide: 50,
      pattern: 'Zoë {n}',
    });
    expect(filesIn(folder)).toEqual(['Für_ Ann (2).zip', 'Für_ Ann.zip']);
    expect(filesIn(unzip(again.written[0]))).toEqual(['Zoë 1.jpg']);

    const unpacked = unzip(written[0]);
    expect(filesIn(unpacked)).toEqual(['_b_&_x_.._y#%_.jpg', 'pair.JPG', 'pair.JPG.xmp', 'pair.dng', 'pair.xmp']);
    expect(readFileSync(join(unpacked, 'pair.dng'))).toEqual(readFileSync(library.at('pair.dng')));
  });

  test('does without a file that has gone, and is not written if it would be empty', async () => {
    const ids = [await library.id(ODD_NAME), await library.id('live.JPG')];
    const folder = join(library.base, 'gone');
    renameSync(library.at(ODD_NAME), join(library.base, 'away'));
    const failures = [{ path: library.at(ODD_NAME), reason: 'It does not exist.' }];
    const empty = await call('files.export', { ids: [ids[0]], folder, zip: true });
    const partial = await call('files.export', { ids, folder, zip: true });
    renameSync(join(library.base, 'away'), library.at(ODD_NAME));
    expect([empty, partial]).toEqual([
      { written: [], failures, packed: 0 },
      { written: [join(folder, 'Photos.zip')], failures, packed: 2 },
    ]);
    expect(filesIn(unzip(partial.written[0]))).toEqual(['live.JPG', 'live.MOV']);
  });
});

test.for([{ zip: true }, { gallery: true }])('%o, stopped part-way, leaves nothing', async (packing) => {
  const folder = join(library.base, `stopped ${++exports}`);
  const stopListening = library.engine.onEvent(
    (event) => event.type === 'task' && event.task.done > 0 && void call('tasks.cancel', { id: event.task.id }),
  );
  const ids = Array(5000).fill(await library.id('pair.JPG'));
  const answer = await call('files.export', { ids, folder, longSide: 50, ...packing }).finally(stopListening);
  expect([answer, readdirSync(folder)]).toEqual([{ written: [], failures: [], packed: 0, cancelled: true }, []]);
});

test('a gallery holds each file that its page names, in the order given, and nothing private', async () => {
  const name = '</title><script>alert(1)</script>';
  const { written, folder } = await exportOf([ODD_NAME, 'film.mov', 'rome.jpg'], {
    gallery: true,
    name,
    pattern: '{n}',
  });
  const gallery = dirname(written[0]);
  expect([dirname(gallery), basename(written[0])]).toEqual([folder, 'index.html']);
  const page = readFileSync(written[0], 'utf8');
  const links = [...page.matchAll(/(?:href|src)="(?!data:)([^"]*)"/g)].map(([, url]) => decodeURIComponent(url));
  expect(links.filter((link) => link.startsWith('photos/'))).toEqual(['photos/1.jpg', 'photos/2.mp4', 'photos/3.jpg']);
  expect(filesIn(gallery)).toEqual([...links, 'index.html'].sort());
  expect(page).not.toMatch(/<script>alert|<i>|https?:/);
  expect(page).not.toMatch(PRIVATE);
  for (const link of links) expect(withoutFileNames(await readTags(join(gallery, link)))).not.toMatch(PRIVATE);
});

test.for([{}, { zip: true }, { gallery: true, longSide: 50 }])(
  'a folder that is renamed during an export of %o keeps no hidden file',
  async (options) => {
    const own = temporaryLibrary();
    truncateSync(await own.write('long.jpg'), 8 << 20);
    await own.index('classic');
    const [before, after] = [join(own.base, 'before'), join(own.base, 'after')];
    const folder = join(before, 'out');
    mkdirSync(folder, { recursive: true });
    const ended = Promise.allSettled([
      own.call('files.export', { ids: [await own.id('long.jpg')], folder, ...options }),
    ]);
    while (readdirSync(folder).length === 0) await turn();
    renameSync(before, after);
    await ended;
    expect(readdirSync(join(after, 'out'))).toEqual([]);
  },
);

test('a gallery’s header shows the chosen cover', async () => {
  const coverId = await library.id('rome.jpg');
  const { written } = await exportOf(['pair.JPG', 'rome.jpg'], { gallery: true, longSide: 50, coverId });
  expect(readFileSync(written[0], 'utf8')).toContain('<header class="cover">\n<img src="photos/rome.jpg"');
});

test.for([
  [{ pattern: '../{name}' }, 'out of the folder'],
  [{ pattern: '{name}?' }, 'Windows forbids'],
  [{ format: 'original', longSide: 100 }, 'cannot be resized'],
  [{ format: 'tiff', gallery: true }, 'format that browsers show'],
  [{ folder: 'somewhere' }, 'whole path'],
] as const)('%o is refused before anything is made', async ([options, message]) => {
  await expect(exportOf(['rome.jpg'], options)).rejects.toThrow(message);
  expect(existsSync(join(library.base, `out ${exports + 1}`))).toBe(false);
});

test('presets outlast a restart and a JSON export, and the last folder a restart, but without place or people', async () => {
  const own = temporaryLibrary();
  const options = { longSide: 500, place: true, people: true };
  await own.call('exports.savePreset', { name: 'family', options: { longSide: 100 } });
  await own.call('exports.savePreset', { name: 'Family', options });
  await expect(own.call('exports.savePreset', { name: 'web', options })).rejects.toThrow('built in');
  await own.call('exports.remember', { folder: own.trashFolder, options });
  await own.reopen();
  const choices = await own.call('exports.choices', {});
  expect(choices).toMatchObject({
    folder: own.trashFolder,
    options: { format: 'jpeg', longSide: 500, place: false, people: false },
  });
  expect(choices.presets.filter(({ builtIn }) => !builtIn)).toMatchObject([{ name: 'Family', options }]);

  const { text } = await own.call('data.exportText', {});
  await call('exports.savePreset', { name: 'Family', options: { longSide: 100 } });
  for (let time = 0; time < 2; time++) await call('data.importText', { name: 'data.json', text });
  expect((await call('exports.choices', {})).presets.filter(({ builtIn }) => !builtIn)).toMatchObject([
    { name: 'Family', options: { longSide: 100 } },
    { name: 'Family (2)', options },
  ]);

  renameSync(own.trashFolder, `${own.trashFolder} unplugged`);
  await own.call('exports.deletePreset', { name: 'FAMILY' });
  expect(await own.call('exports.choices', {})).toMatchObject({ folder: null, presets: choices.presets.slice(0, -1) });
  await expect(own.call('exports.deletePreset', { name: 'Family' })).rejects.toThrow('no preset');
});

test('any text gives a name that every system allows', () => {
  const awkward = fc.constantFrom('con', 'NUL', '.', ' ', '/', '\\', '\n', 'é'.repeat(200), 'a');
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: awkward }));
  return fc.assert(
    fc.property(
      text,
      (text) =>
        void expect(
          nameError(`${portableName(text)} (10000).jpeg.xmp`) ?? nameError(portableName(text)),
        ).toBeUndefined(),
    ),
  );
});

test('different sources never get one name, in any case', () =>
  fc.assert(
    fc.property(fc.array(fc.constantFrom('a', 'A', 'a (2)', 'A (3)', 'a (2) (2)', 'b')), (wanted) => {
      const stems = new Stems();
      const given = wanted.map((name, index) => nameKey(stems.take(name, `/${index}.jpg`, (stem) => stem !== 'b')));
      expect(new Set([...given, 'b']).size).toBe(wanted.length + 1);
    }),
  ));

test('another picture that has taken a photo’s name since the last scan is not delivered in its place', async () => {
  const own = temporaryLibrary();
  const path = await own.write('a.jpg', { seed: 1, takenAt: '2024-06-01T10:00:00' });
  await own.index('classic');
  const ids = [await own.id('a.jpg')];
  renameSync(await own.write('new.jpg', { seed: 2, takenAt: '2025-01-01T10:00:00' }), path);

  for (const format of ['original', 'jpeg'] as const) {
    expect(await own.call('files.export', { ids, folder: own.at('../out'), format })).toEqual({
      written: [],
      failures: [{ path, reason: expect.stringContaining('Another picture has taken its name') }],
    });
  }
});
