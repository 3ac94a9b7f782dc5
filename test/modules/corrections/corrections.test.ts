import { cpSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { makeLibrary, temporaryLibrary } from '../../support/library.ts';
import { writeMovie, writeStill } from '../../support/livePhotos.ts';
import { drawScene, writeFile } from '../../support/pictures.ts';
import { writeVideo } from '../../support/videos.ts';
import { detailsOf, differenceOf, gpx, packet, ROME, title } from './support.ts';

describe('in one library', () => {
  const library = makeLibrary();
  const id: Record<string, number> = {};
  const photo = (name: string) => detailsOf(library, `${name}.jpg`);
  const correct = (names: string[], changes) =>
    library.call('photos.correct', { ids: names.map((name) => id[name]), ...changes });
  const undoAll = async () => {
    while (await library.call('history.undo', {}));
  };

  beforeAll(async () => {
    await library.write('first.jpg', { seed: 1, takenAt: '2014-05-10T12:00:00' });
    await library.write('second.jpg', { seed: 2, takenAt: '2014-05-10T12:10:00' });
    await library.write('evening.jpg', { seed: 3, takenAt: '2014-05-10T20:00:00' });
    const scan = drawScene({ seed: 4 }).withXmp(
      packet('exif:GPSLatitude="48,51N" exif:GPSLongitude="2,21E"', title('Harbour')),
    );
    writeFile(library.at('scan.jpg'), await scan.jpeg().toBuffer());
    await library.index();
    for (const name of ['first', 'second', 'evening', 'scan']) id[name] = await library.id(`${name}.jpg`);
  });
  afterEach(undoAll);
  afterAll(() => library.dispose());

  test('a guess becomes a year, a clock is shifted, and both are undone, redone and reverted', async () => {
    const before = await library.list();
    expect(before['scan.jpg'].datePrecision).toBe('guess');
    await correct(['scan'], { date: '1985' });
    expect(await correct(['first', 'second', 'scan'], { shift: -13 * 3600 })).toEqual({
      changed: 2,
      label: 'Shifted the time of 2 photos by -13:00',
    });
    expect((await library.call('photos.layout', {})).days).toMatchObject([
      { day: '2014-05-10', count: 1 },
      { day: '2014-05-09', count: 2 },
      { day: '1985-01-01', count: 1, precision: 'year' },
    ]);
    expect(await library.list({ to: '1985' })).toMatchObject({ 'scan.jpg': { datePrecision: 'year' } });
    await undoAll();
    expect(await library.list()).toEqual(before);
    await library.call('history.redo', {});
    expect((await photo('scan')).corrected).toEqual(['date']);
    await correct(['scan'], { revert: ['date'] });
    expect(await library.list()).toEqual(before);
  });

  test('summaries and paths say what the details say, in the order asked', async () => {
    await correct(['first'], { gps: { lat: 0.1 + 0.2, lon: -1e-7 }, date: '1985', rotate: 90 });
    await library.call('tags.add', { ids: [id.first, id.scan], tag: ['Zoo', 'a "b"/é'] });
    const ids = [id.scan, 999, id.evening, id.first];
    for (const change of [{ caption: 'Kept' }, { gps: null }]) {
      await correct(['scan'], change);
      const details = await library.call('photos.details', { ids });
      expect(details.map((each) => ({ ...each, tags: each.tags.map(({ path }) => path) }))).toMatchObject(
        await library.call('photos.summaries', { ids }),
      );
      expect(await library.call('photos.paths', { ids })).toEqual(details.map((each) => [each.id, each.path]));
    }
  });

  test('a shift leaves a guess a guess, and setting the same time confirms it', async () => {
    expect(await correct(['first', 'scan'], { shift: -3600 })).toMatchObject({ changed: 1 });
    const { takenAt, datePrecision } = await photo('scan');
    expect(datePrecision).toBe('guess');
    await correct(['scan'], { date: takenAt });
    expect(await photo('scan')).toMatchObject({ takenAt, datePrecision: 'time' });
  });

  test('texts and places are searched and exported at once, and what was taken away is not', async () => {
    expect(await library.names({ text: 'harbour paris' })).toEqual(['scan.jpg']);
    await correct(['scan'], { title: '', caption: 'Grandmother’s garden', gps: ROME, label: 'green' });
    expect(await correct(['scan'], { label: 'Green' })).toMatchObject({ changed: 0 });
    expect(await library.names({ text: 'garden rome', label: 'Green' })).toEqual(['scan.jpg']);
    for (const text of ['harbour', 'paris']) expect(await library.names({ text })).toEqual([]);
    const folder = join(library.base, 'out');
    const { written } = await library.call('files.export', { ids: [id.scan], folder, longSide: 100 });
    const xmp = String((await sharp(written[0]).metadata()).xmp);
    expect([xmp.includes('garden'), xmp.includes('Harbour')]).toEqual([true, false]);
    await correct(['scan'], { gps: null });
    expect(await photo('scan')).toMatchObject({ gps: null, place: null });
  });

  test.each([
    [{ date: '2023-02-30' }, '2023-02 has only 28 days'],
    [{ date: '2023-13' }, 'no month 13'],
    [{ date: '2023-01-01 25:00' }, 'no time 25:00'],
    [{ date: '1700' }, 'Dates begin in 1800'],
    [{ date: '2999' }, 'in the future'],
    [{ date: 'soon' }, 'is no date'],
    [{ shift: 9e9 }, 'in the future'],
    [{ shift: -6.8e9 }, 'first.jpg before 1800'],
    [{ gps: { lat: 91, lon: 0 } }, 'no latitude 91'],
    [{ gps: { lat: 1, lon: -181 } }, 'no longitude -181'],
  ])('%j is refused, and nothing changes', async (changes, cause) => {
    const before = await library.list();
    await expect(correct(['scan', 'first'], { ...changes, title: 'Lost' })).rejects.toThrow(cause);
    expect(await library.list()).toEqual(before);
  });

  test('a photo is offered the position of one taken minutes apart, but not one that was removed', async () => {
    const ids = Object.values(id);
    await correct(['first'], { gps: ROME });
    expect(await library.call('positions.offers', { ids })).toEqual([
      { id: id.second, gps: ROME, fromId: id.first, secondsLater: -600 },
    ]);
    expect(await library.call('photos.takeOfferedPositions', { ids })).toMatchObject({ changed: 1 });
    expect((await photo('second')).gps).toEqual(ROME);
    await correct(['scan'], { gps: null, date: '2014-05-10T12:01' });
    expect(await library.call('positions.offers', { ids })).toEqual([]);
  });

  const place = (text: string, more = {}) =>
    library.call('photos.placeByTrack', { ids: Object.values(id), tracks: [{ name: 'walk.gpx', text }], ...more });
  const WALK = gpx(['2014-05-10T09:55:00Z', 41.88, 12.48], ['2014-05-10T10:15:00Z', 41.9, 12.5]);

  test('a track places the photos taken along it, by the time zone that it lies in', async () => {
    await correct(['second'], { gps: ROME });
    expect(await place(WALK)).toMatchObject({ changed: 1, alreadyPlaced: 1, offTrack: 2, zone: '+02:00' });
    expect([(await photo('first')).gps, (await photo('second')).gps]).toEqual([{ lat: 41.885, lon: 12.485 }, ROME]);
    expect(await place(WALK, { replace: true })).toMatchObject({ changed: 1 });
    await undoAll();
    expect(await place(WALK, { zone: '+10:00' })).toMatchObject({ changed: 1 });
    expect(await library.names({ text: 'rome' })).toEqual(['evening.jpg']);
  });

  test.each([
    ['is cut short', WALK.slice(0, -30), 'not valid XML'],
    ['is empty', '', 'It is empty'],
    ['is KML', '<kml/>', 'not a GPX file'],
    ['has no times', '<gpx><rte><rtept lat="1" lon="2"/></rte></gpx>', 'no times'],
    ['has an impossible point', gpx(['2014-05-10T10:00:00Z', 95, 12]), 'no latitude 95'],
    ['has an impossible time', gpx(['2014-02-30T10:00:00Z', 41, 12]), 'is no time'],
    [
      'is of another day',
      WALK.replaceAll('05-10', '05-11'),
      /not overlap.*2014-05-11 11:55 to 12:15.*2014-05-10 12:00/,
    ],
    ['has a gap there', gpx(['2014-05-10T06:00:00Z', 41, 12], ['2014-05-10T21:00:00Z', 45, 9]), 'in a gap'],
  ])('a track that %s is refused', async (_, text, cause) => {
    await expect(place(text)).rejects.toThrow(cause);
    expect((await library.call('history.get', {})).undo).toBeNull();
  });
});

test('a stripped copy’s date passes to the kept file, unless that says the same more exactly', async () => {
  const library = temporaryLibrary();
  const path = await library.write('a.jpg', { takenAt: '2014-05-10T12:00:00' });
  for (const width of [200, 180])
    await sharp(path)
      .resize(width)
      .toFile(library.at(`${width}.jpg`));
  await library.index();
  const keep = await library.id('a.jpg');
  for (const [name, date, takenAt] of [
    ['200.jpg', '2014-05', '2014-05-10T12:00:00'],
    ['180.jpg', '1985', '1985-01-01T00:00:00'],
  ]) {
    const ids = [await library.id(name)];
    await library.call('photos.correct', { ids, date });
    await library.call('duplicates.find', {});
    await library.call('duplicates.resolve', { keep, trash: ids });
    expect((await detailsOf(library, 'a.jpg')).takenAt).toBe(takenAt);
  }
});

test('a Live Photo is corrected with its movie, and a video dated in UTC ignores the camera’s zone', async () => {
  const library = temporaryLibrary();
  await writeStill(library.at('a.jpg'), { takenAt: '2014-05-10T19:00:00', contentId: 'ABCDEFG' });
  await writeMovie(library.at('a.mov'), { takenAt: '2014-05-10T19:00:00', contentId: 'ABCDEFG' });
  await writeVideo(library.at('b.mp4'), { seconds: 0.1, tags: { creation_time: '2014-05-10T10:00:00Z' } });
  await library.index();
  const [still, movie, video] = await Promise.all(['a.jpg', 'a.mov', 'b.mp4'].map(library.id));
  const tracks = [{ name: 'walk.gpx', text: gpx(['2014-05-10T10:00:00Z', ROME.lat, ROME.lon]) }];
  await library.call('photos.placeByTrack', { ids: [still, video], tracks, zone: '+09:00' });
  const placed = await library.call('photos.details', { ids: [still, movie, video] });
  expect(placed.map(({ gps }) => gps)).toEqual([ROME, ROME, ROME]);
});

test('corrections survive a move, a restart, a restore and a JSON round trip, and the file stays as it was', async () => {
  const library = temporaryLibrary();
  const original = readFileSync(await library.write('a.jpg', { takenAt: '2001-01-01T10:00:00' }));
  await library.index();
  const ids = [await library.id('a.jpg')];
  const texts = { title: 'T', caption: 'C', creator: 'Me', copyright: 'Mine', label: 'Blue', gps: ROME };
  await library.call('photos.correct', { ids, ...texts, rotate: 270, date: '1999-12-31' });
  const corrected = { ...texts, width: 160, height: 240, takenAt: '1999-12-31T00:00:00', datePrecision: 'day' };
  const path = join(library.base, 'export.json');
  await library.call('data.export', { path });
  const [backup] = await library.call('backups.make', {});

  await library.reopen(() => {
    mkdirSync(library.at('moved'));
    renameSync(library.at('a.jpg'), library.at('moved/b.jpg'));
  });
  await library.index();
  expect(Object.values(await library.list())).toMatchObject([corrected]);

  await library.call('photos.correct', { ids, revert: ['title', 'turn', 'date'], caption: 'Newer' });
  expect((await library.call('data.import', { path })).conflicts).toMatchObject([
    { mark: 'caption', library: '“Newer”', file: '“C”', kept: 'library' },
  ]);
  expect(Object.values(await library.list())).toMatchObject([{ title: null, caption: 'Newer', width: 240 }]);
  await library.call('backups.restore', { name: backup.name });
  await library.index();
  expect(Object.values(await library.list())).toMatchObject([corrected]);
  expect(readFileSync(library.at('moved/b.jpg'))).toEqual(original);

  // The import comes before the file, so its corrections have to wait for it.
  const other = temporaryLibrary();
  await other.index();
  await other.call('data.import', { path });
  cpSync(library.photos, other.photos, { recursive: true });
  await other.index();
  const [arrived] = Object.values(await other.list());
  expect(arrived).toMatchObject(corrected);
  const { path: thumbnail } = await other.engine.picture('thumbnail', String(arrived.id));
  expect(await differenceOf(thumbnail, await sharp(original).rotate(270).toBuffer())).toBeLessThan(4);
});
