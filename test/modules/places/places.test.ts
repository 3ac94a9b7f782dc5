import { copyFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ExifTool } from 'exiftool-vendored';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readWithExifTool } from '../../../src/main/media/metadata/exiftool.ts';
import { placeLabel } from '../../../src/shared/places.ts';
import { SPOTS, writeGeotagged, xmpWith } from '../../support/geotagged.ts';
import { makeLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';

const library = makeLibrary();
const { at, call, names } = library;
const WORLD = { south: -90, west: -180, north: 90, east: 180 };
const ROME = { city: 'Rome', region: 'Lazio', country: 'Italy' };

beforeAll(async () => {
  const photos = {
    colosseum: { at: SPOTS.colosseum },
    pantheon: {
      at: SPOTS.pantheon,
      xmp: '<core:Location>Rotonda</core:Location><ps:City>Roma</ps:City><ps:Country>Italia</ps:Country>',
    },
    scan: { xmp: '<ps:City>rome</ps:City><core:CountryCode>ITA</core:CountryCode>' },
    village: {
      at: { lat: 47.562, lon: 13.649 },
      xmp: '<ext:LocationCreated><rdf:Bag><rdf:li ext:City="Hallstatt"/></rdf:Bag></ext:LocationCreated>',
    },
    park: { at: SPOTS.brooklyn },
    ship: { at: SPOTS.atlantic },
    west: { at: SPOTS.suva },
    east: { at: SPOTS.apia },
    iptc: {},
    nowhere: {},
  };
  await Promise.all(
    Object.entries(photos).map(([name, photo], seed) => writeGeotagged(at(`${name}.jpg`), { seed, ...photo })),
  );
  const exiftool = new ExifTool();
  const writeArgs = ['-overwrite_original', '-IPTC:City=Zürich', '-IPTC:Country-PrimaryLocationName=Switzerland'];
  await exiftool.write(at('iptc.jpg'), {}, { writeArgs }).finally(() => exiftool.end());
  await library.index();
});
afterAll(() => library.dispose());

const cities = async () => (await call('places.list', {})).map(({ city, count }) => `${city} ${count}`);
const onMap = async () => (await call('places.extent', {})).count;

test('a photo is named by its position, or else by its file', async () => {
  const photos = await library.list();
  const places = Object.entries(photos).map(([name, { place }]) => [name, place && [place.city, place.country].join()]);
  expect(Object.fromEntries(places)).toEqual({
    'colosseum.jpg': 'Rome,Italy',
    'pantheon.jpg': 'Rome,Italy',
    'scan.jpg': 'Rome,Italy',
    'village.jpg': 'Hallstatt,Austria',
    'park.jpg': 'New York City,United States',
    'ship.jpg': null,
    'west.jpg': 'Suva,Fiji',
    'east.jpg': 'Apia,Samoa',
    'iptc.jpg': 'Zürich,Switzerland',
    'nowhere.jpg': null,
  });
  expect(photos['colosseum.jpg']).toMatchObject({ place: ROME, placeInFile: null });
  expect(photos['pantheon.jpg'].placeInFile).toBe('Rotonda, Roma, Italia');
  // RAWs are read this way.
  expect(placeLabel((await readWithExifTool(at('iptc.jpg'))).place ?? {})).toBe('Zürich, Switzerland');
});

test.for([
  ['rome', ['colosseum.jpg', 'pantheon.jpg', 'scan.jpg']],
  ['lazio italy', ['colosseum.jpg', 'pantheon.jpg', 'scan.jpg']],
  ['roma rotonda', ['pantheon.jpg']],
  ['brooklyn', ['park.jpg']],
  ['roma italia', ['colosseum.jpg', 'pantheon.jpg', 'scan.jpg']],
  ['Österreich', ['village.jpg']],
  ['USA', ['park.jpg']],
  ['zurich', ['iptc.jpg']],
] as const)('the text “%s” finds places', async ([text, found]) => {
  expect(await names({ text })).toEqual(found);
});

test('each listed place leads to as many photos as it counts, and the list follows a filter', async () => {
  const places = await call('places.list', {});
  expect(places[0]).toMatchObject({ ...ROME, count: 3, area: { south: 41.8902, north: 41.8986 } });
  for (const { city, region, country, count } of places)
    expect(await names({ place: { city, region, country } })).toHaveLength(count);
  expect(await names({ place: { country: 'Fiji' } })).toEqual(['west.jpg']);
  expect(await names({ place: { country: 'Italy', city: null } })).toEqual([]);
  expect(await names({ place: { city: "' OR 1 --" } })).toEqual([]);
  expect(await call('places.list', { filter: { text: 'scan' } })).toMatchObject([{ ...ROME, count: 1, area: null }]);
});

test('an area narrows lists and searches, across the date line too', async () => {
  const area = { south: -20, west: 170, north: -10, east: -170 };
  expect(await names({ area })).toEqual(['east.jpg', 'west.jpg']);
  expect((await call('places.extent', { filter: { area } })).area).toMatchObject({ west: 178.4419, east: -171.7667 });
  const query = { like: [{ source: { photoId: await library.id('colosseum.jpg') } }] };
  const { matches } = await call('search.examples', { query, filter: { area } });
  expect(new Set(matches.map(({ id }) => id))).toEqual(
    new Set([await library.id('east.jpg'), await library.id('west.jpg')]),
  );
  await expect(names({ area: { ...area, south: 0 } })).rejects.toThrow('The south of an area');
  await expect(names({ area: { ...area, west: 200 } })).rejects.toMatchObject({ code: 'invalid-input' });
});

test('clusters part as the map closes in', async () => {
  const area = { south: 41.8, west: 12.4, north: 42, east: 12.6 };
  expect(await call('places.clusters', { area, zoom: 8 })).toMatchObject([{ count: 2, place: ROME }]);
  expect(await call('places.clusters', { area, zoom: 15 })).toMatchObject([{ count: 1 }, { count: 1 }]);
  expect(await call('places.clusters', { area: WORLD, zoom: 2, filter: { text: 'ship' } })).toMatchObject([
    { ...SPOTS.atlantic, count: 1, place: null, cover: { name: 'ship.jpg' } },
  ]);
});

test('places follow a correction, its undo, and a restore', async () => {
  const [before, shown, ids] = [await cities(), await onMap(), [await library.id('pantheon.jpg')]];
  const [{ name }] = await call('backups.make', {});

  await call('photos.correct', { ids, gps: SPOTS.eiffelTower });
  expect(await call('photos.details', { ids })).toMatchObject([{ place: { city: 'Paris' }, placeInFile: null }]);
  expect(await names({ text: 'paris' })).toEqual(['pantheon.jpg']);
  expect(await names({ text: 'rotonda' })).toEqual([]);
  expect(await cities()).toEqual(expect.arrayContaining(['Rome 2', 'Paris 1']));
  await call('history.undo', {});
  expect(await cities()).toEqual(before);
  expect(await names({ text: 'rotonda' })).toEqual(['pantheon.jpg']);

  await call('photos.correct', { ids: [...ids, await library.id('scan.jpg')], gps: null });
  expect(await call('photos.details', { ids })).toMatchObject([{ place: null }]);
  expect(await names({ text: 'rome' })).toEqual(['colosseum.jpg']);
  expect(await onMap()).toBe(shown - 1);
  await call('backups.restore', { name });
  expect([await cities(), await onMap()]).toEqual([before, shown]);
  expect(await names({ text: 'rome' })).toHaveLength(3);
});

test('places follow sidecars, copies, moves and deletions, and outlast a restart', async () => {
  writeFile(at('nowhere.jpg.xmp'), xmpWith('<ps:City>Middle of &lt;Nowhere&gt;</ps:City>'));
  copyFileSync(at('west.jpg'), at('copy.jpg'));
  renameSync(at('park.jpg'), at('moved.jpg'));
  renameSync(at('east.jpg'), join(library.trashFolder, 'east.jpg'));
  await library.index();
  await library.reopen();
  expect(await cities()).toEqual([
    'Rome 3',
    'Suva 2',
    'Hallstatt 1',
    'Middle of <Nowhere> 1',
    'New York City 1',
    'Zürich 1',
  ]);
  expect(await onMap()).toBe(7);

  rmSync(at('nowhere.jpg.xmp'));
  await library.index();
  expect(await names({ text: 'middle' })).toEqual([]);
});
