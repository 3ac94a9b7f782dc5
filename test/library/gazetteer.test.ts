import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { largestTowns, namePosition, searchTowns } from '../../src/main/library/gazetteer/index.ts';
import { readTowns } from '../../src/main/library/gazetteer/towns.ts';
import { placeLabel } from '../../src/shared/places.ts';
import '../support/seed.ts';

test.for([
  ['the Colosseum', 41.8902, 12.4922, 'Rome'],
  ['the Eiffel Tower', 48.8584, 2.2945, 'Paris'],
  ['the Statue of Liberty', 40.6892, -74.0445, 'New York City'],
  ['the Golden Gate Bridge', 37.8199, -122.4783, 'San Francisco'],
  ['the Hollywood Sign', 34.1341, -118.3215, 'Los Angeles'],
  ['Big Ben', 51.5007, -0.1246, 'London'],
  ['Shibuya Crossing', 35.6595, 139.7005, 'Tokyo'],
  ['Bondi Beach', -33.8915, 151.2767, 'Sydney'],
  ['the Atomium', 50.8949, 4.3415, 'Brussels'],
  ['Christ the Redeemer', -22.9519, -43.2105, 'Rio de Janeiro'],
  ['Intramuros', 14.59, 120.975, 'Manila'],
  // Each has a little-known neighbour that is credited with as many people, or more.
  ['Fort Kochi', 9.9658, 76.2421, 'Kochi'],
  ['the Grand Mosque of Conakry', 9.533, -13.684, 'Conakry'],
  // Neither a somewhat better-known neighbour nor the namesake of a city takes a town's place.
  ['the centre of Holon', 32.0103, 34.7792, 'H̱olon'],
  ['Main Street in Middletown, Connecticut', 41.5623, -72.6506, 'Middletown'],
  // Towns beside a great city stay themselves.
  ['the Palace of Versailles', 48.8049, 2.1204, 'Versailles'],
  ['Harvard Yard', 42.3744, -71.1169, 'Cambridge'],
  ['Jersey City Hall', 40.7178, -74.0431, 'Jersey City'],
  ['Santa Monica Pier', 34.0092, -118.4976, 'Santa Monica'],
] as const)('%s is in its city', ([, lat, lon, city]) => {
  expect(namePosition({ lat, lon })?.place.city).toBe(city);
});

test.for([
  [48.5725, 7.8105, 'Kehl, Baden-Wurttemberg, Germany'],
  // Nearer to the middle of Kehl than to that of Strasbourg.
  [48.573, 7.795, 'Strasbourg, Grand Est, France'],
  [43.079, -79.0788, 'Niagara Falls, Ontario, Canada'],
  [43.0865, -79.0655, 'Niagara Falls, New York, United States'],
  [31.755, -106.487, 'El Paso, Texas, United States'],
  [31.742, -106.487, 'Ciudad Juárez, Chihuahua, Mexico'],
  [41.9022, 12.4539, 'Vatican City'],
  [35.889, -5.32, 'Ceuta, Spain'],
  [35.34, 33.32, 'Kyrenia, Keryneia, Cyprus'],
  [-27.12, -109.28, 'Hanga Roa, Valparaíso, Chile'],
  // Ko Tao, which the coastlines lack.
  [10.09, 99.83, 'Thailand'],
  // Far from any town.
  [24, 10, 'Algeria'],
  [-90, 0, 'Antarctica'],
] as const)('%d, %d is %s', ([lat, lon, label]) => {
  expect(placeLabel(namePosition({ lat, lon })?.place ?? {})).toBe(label);
});

test('a borough is a name of all its districts', () => {
  expect(namePosition({ lat: 40.67, lon: -73.98 })?.localities).toEqual(['Park Slope', 'Brooklyn']);
  expect(namePosition({ lat: 40.758, lon: -73.9855 })?.localities).toEqual(['Manhattan']);
});

test('the open sea has no place, even where a country’s borders are drawn around it', () => {
  const seas = [
    [30, -40],
    [40, 12],
    [56, 3],
    [50.2, -1],
    [90, 0],
    [0, 180],
  ];
  for (const [lat, lon] of seas) expect(namePosition({ lat, lon }), `${lat}, ${lon}`).toBeUndefined();
  expect(namePosition({ lat: 43.4, lon: 7.4 })?.place.city ?? null).toBeNull();
  expect(namePosition({ lat: 43.68, lon: 7.26 })?.place.city).toBe('Nice');
  expect(namePosition({ lat: -16.8, lon: 180 })?.place.country).toBe('Fiji');
});

test('nearly every town is in the country that GeoNames gives it', async () => {
  const towns = readTowns();
  const sample = await fc.sample(fc.noBias(fc.nat(towns.count - 1)), { numRuns: 5000 });
  const agreeing = sample.filter(
    (town) =>
      namePosition({ lat: towns.lat[town], lon: towns.lon[town] })?.place.country === towns.placeOf(town).country,
  );
  expect(agreeing.length / sample.length).toBeGreaterThan(0.995);
});

test('towns are found by name, whatever the accents, and narrowed by region or country', () => {
  const first = (text: string) => placeLabel(searchTowns(text, 1)[0] ?? {});
  expect(first('rome')).toBe('Rome, Lazio, Italy');
  expect(first('Paris, Texas')).toBe('Paris, Texas, United States');
  expect(first('cambridge uk')).toBe('Cambridge, England, United Kingdom');
  expect(first('new york')).toBe('New York City, New York, United States');
  expect(first('zurich')).toBe('Zürich, Switzerland');
  expect(first('sao pau')).toBe('São Paulo, Brazil');
  expect(['münchen', 'Wien, Österreich', 'Москва', 'Cologne'].map((text) => searchTowns(text, 1)[0].city)).toEqual([
    'Munich',
    'Vienna',
    'Moscow',
    'Köln',
  ]);
  expect(['', ' , ', 'qqqq', 'Rome, Japan'].flatMap((text) => searchTowns(text, 5))).toEqual([]);
});

test('a map across the date line gets the towns on both sides', () => {
  const names = largestTowns({ south: -22, west: 175, north: -12, east: -170 }, 20_000, 20).map(({ city }) => city);
  expect(names).toEqual(expect.arrayContaining(['Suva', 'Apia']));
});
