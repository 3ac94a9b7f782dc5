import { utimesSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Filter } from '../../../src/shared/contract/browse.ts';
import { rawFile } from '../../media/rawFiles.ts';
import { makeLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';

const library = makeLibrary();
const [ROME, FLORENCE] = [
  { lat: 41.8902, lon: 12.4922 },
  { lat: 43.7731, lon: 11.256 },
];
const idsOf = (...names: string[]) => Promise.all(names.map((name) => library.id(`${name}.jpg`)));
const overview = (filter: Filter = {}, today = '2025-01-01') => library.call('years.overview', { filter, today });

beforeAll(async () => {
  const times = {
    a: '2023-12-31T10',
    b: '2024-01-01T10',
    c: '2024-01-01T11',
    d: '2024-01-01T12',
    now: '2025-01-01T08',
  };
  for (const [seed, [name, hour]] of Object.entries(times).entries())
    await library.write(`${name}.jpg`, { seed, takenAt: `${hour}:00:00` });
  await library.write('scan.jpg', { seed: 10 });
  utimesSync(await library.write('guess.jpg', { seed: 11 }), new Date(2020, 0, 1, 12), new Date(2020, 0, 1, 12));
  await library.index('classic');
  await library.call('photos.correct', { ids: await idsOf('scan'), date: '1985' });
  await library.call('photos.correct', { ids: await idsOf('a', 'b', 'c'), gps: ROME });
});
afterAll(() => library.dispose());

test('every photo is in its year, but only a known day is on this day', async () => {
  const { years, onThisDay } = await overview();
  expect(years.map(({ from, photos }) => `${from}: ${photos}`)).toEqual([
    '2025: 1',
    '2024: 3',
    '2023: 1',
    '2020: 1',
    '1985: 1',
  ]);
  expect(onThisDay).toMatchObject([{ from: '2024-01-01', photos: 3 }]);
  expect(await overview({ from: '2030' })).toEqual({ years: [], trips: [], onThisDay: [] });
});

test('trips and the places of days follow a correction and its undoing', async () => {
  const places = () => library.call('years.placesOfMonth', { month: '2024-01' });
  const trip = { from: '2023-12-31', to: '2024-01-01', photos: 4 };
  await library.call('photos.correct', { ids: await idsOf('d'), gps: FLORENCE });
  expect((await overview()).trips).toMatchObject([{ ...trip, name: 'Rome and Florence' }]);
  expect(await places()).toEqual({ '2024-01': 'Rome and Florence', '2024-01-01': 'Rome and Florence' });
  await library.call('history.undo', {});
  expect((await overview()).trips).toMatchObject([{ ...trip, name: 'Rome' }]);
  expect(await places()).toMatchObject({ '2024-01-01': 'Rome' });
});

test('the best marked photo is the cover, and a filter narrows a trip without breaking it up', async () => {
  for (const [index, id] of (await idsOf('b', 'd', 'c')).entries()) {
    await library.call('photos.rate', { ids: [id], rating: index + 1 });
    const { years, trips } = await overview();
    expect([years[1].coverId, trips[0].coverId]).toEqual([id, id]);
  }
  expect((await overview({ minRating: 3 })).trips).toMatchObject([{ name: 'Rome', from: '2023-12-31', photos: 1 }]);
});

test('a RAW and its JPEG are one photo of the three that a trip needs', async () => {
  await library.write('e.jpg', { seed: 20 });
  await library.write('f.jpg', { seed: 21 });
  writeFile(library.at('f.dng'), await rawFile({ previews: [900] }));
  await library.index('classic');
  const [e, f] = await idsOf('e', 'f');
  await library.call('photos.correct', { ids: [e], date: '2010-06-02', gps: FLORENCE });
  await library.call('photos.correct', { ids: [f], date: '2010-06-03', gps: FLORENCE });
  expect(await overview({ from: '2010', to: '2010' })).toMatchObject({ years: [{ photos: 2 }], trips: [] });
  expect(await library.names({ types: ['raw'], hasPlace: true, to: '2010' })).toEqual(['f.dng']);
});
