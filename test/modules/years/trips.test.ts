import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findTrips, type Stop } from '../../../src/main/modules/years/algorithm/trips.ts';

const town = (city: string, region: string, country: string, lat: number, lon: number) => ({
  city,
  region,
  country,
  lat,
  lon,
});
const TOWNS = {
  london: town('London', 'England', 'United Kingdom', 51.51, -0.13),
  windsor: town('Windsor', 'England', 'United Kingdom', 51.48, -0.6),
  berlin: town('Berlin', 'Berlin', 'Germany', 52.52, 13.41),
  rome: town('Rome', 'Lazio', 'Italy', 41.89, 12.51),
  florence: town('Florence', 'Tuscany', 'Italy', 43.78, 11.25),
  siena: town('Siena', 'Tuscany', 'Italy', 43.32, 11.33),
  pisa: town('Pisa', 'Tuscany', 'Italy', 43.71, 10.4),
  venice: town('Venice', 'Veneto', 'Italy', 45.44, 12.33),
  glacier: { city: null, region: 'South', country: 'Iceland', lat: 63.6, lon: -19.1 },
  sea: { city: null, region: null, country: null, lat: 40, lon: -30 },
};
type Name = keyof typeof TOWNS;

const after = (day: string, days: number) => new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);
/** One town a day. */
const tour = (from: string, names: Name[], photos = 5): Stop[] =>
  names.map((name, index) => ({ ...TOWNS[name], day: after(from, index), photos }));
/** Photos on the 20th of each month. */
const living = (name: Name, ...years: number[]) =>
  years.flatMap((year) =>
    Array.from({ length: 12 }, (_, month) => tour(`${year}-${String(month + 1).padStart(2, '0')}-20`, [name])[0]),
  );
const tripsOf = (...stops: Stop[][]) => findTrips(stops.flat().sort((a, b) => a.day.localeCompare(b.day)));
const namesOf = (...stops: Stop[][]) => tripsOf(...stops).map(({ name }) => name);

test('a trip bridges days without photos and a new year, and ends at home', () => {
  const stops = [
    living('london', 2023, 2024),
    tour('2023-12-29', ['rome', 'rome']),
    tour('2024-01-03', ['rome', 'london', 'berlin', 'berlin']),
    tour('2024-05-01', ['windsor', 'windsor'], 50),
  ];
  expect(tripsOf(...stops)).toEqual([
    { name: 'Rome', from: '2023-12-29', to: '2024-01-03' },
    { name: 'Berlin', from: '2024-01-05', to: '2024-01-06' },
  ]);
});

test('a trip has the narrowest name that covers it', () => {
  const nameOf = (...names: Name[]) => namesOf(living('london', 2024), tour('2024-06-01', names));
  expect(nameOf('rome', 'florence', 'rome')).toEqual(['Rome and Florence']);
  expect(nameOf('pisa', 'florence', 'siena')).toEqual(['Tuscany']);
  expect(nameOf('rome', 'florence', 'venice')).toEqual(['Italy']);
  expect(nameOf('rome', 'florence', 'venice', 'berlin')).toEqual(['Italy and Germany']);
  expect(nameOf('glacier', 'glacier')).toEqual(['Iceland']);
  expect(nameOf('sea', 'sea')).toEqual(['At sea']);
  expect(namesOf(living('rome', 2024), tour('2024-06-01', ['pisa', 'florence', 'venice']))).toEqual([
    'Florence, Pisa and Venice',
  ]);
});

test('home follows a move, and a yearly holiday is never home', () => {
  const weekends = [
    tour('2021-03-01', ['berlin', 'berlin']),
    tour('2024-03-01', ['london', 'london']),
    tour('2024-04-01', ['berlin', 'berlin']),
  ];
  expect(namesOf(living('london', 2020, 2021), living('berlin', 2022, 2023, 2024), ...weekends)).toEqual([
    'Berlin',
    'London',
  ]);
  const summers = [2019, 2020, 2021, 2022].map((year) => tour(`${year}-07-30`, ['rome', 'rome', 'rome', 'rome']));
  expect(namesOf(...summers)).toEqual(['Rome', 'Rome', 'Rome', 'Rome']);
});

test('one day is a trip only with many photos, far from a known home', () => {
  expect(namesOf(living('london', 2024), tour('2024-06-01', ['berlin'], 2), tour('2024-07-01', ['rome'], 40))).toEqual([
    'Rome',
  ]);
  expect(namesOf(tour('2024-07-01', ['rome'], 40))).toEqual([]);
  expect(findTrips([])).toEqual([]);
});

test('trips are named, in order, and never overlap', async () => {
  const stop = fc.tuple(
    fc.nat(400),
    fc.constantFrom(...(Object.keys(TOWNS) as Name[])),
    fc.integer({ min: 1, max: 30 }),
  );
  await fc.assert(
    fc.property(fc.array(stop, { maxLength: 200, size: 'max' }), (stops) => {
      const trips = tripsOf(...stops.map(([day, name, photos]) => tour(after('2023-01-01', day), [name], photos)));
      expect(
        trips.every(({ name, from, to }, index) => name !== '' && from <= to && (trips[index - 1]?.to ?? '') < from),
      ).toBe(true);
    }),
  );
});
