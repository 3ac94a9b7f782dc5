// The world's towns and countries. Each part is read when it is first needed, so a library without positions pays nothing.
import type { Area, Place, Position, Town } from '../../../shared/places.ts';
import { positionNamer } from './naming.ts';
import { TownIndex } from './townIndex.ts';
import { townFinder } from './townSearch.ts';
import { readTowns } from './towns.ts';

function lazy<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

const towns = lazy(readTowns);
const index = lazy(() => new TownIndex(towns(), Uint32Array.from(towns().lat.keys())));
const namer = lazy(() => positionNamer(towns(), index()));
const finder = lazy(() => townFinder(towns()));

/** The file holds positions to about 30 m. */
const rounded = (degrees: number) => Math.round(degrees * 1e4) / 1e4;

function townAt(town: number): Town {
  const { lat, lon, population, placeOf } = towns();
  return { ...placeOf(town), lat: rounded(lat[town]), lon: rounded(lon[town]), population: population[town] };
}

export const namePosition = (position: Position) => namer().nameOf(position);

export const searchTowns = (text: string, limit: number) => finder()(text).slice(0, limit).map(townAt);

export function largestTowns(area: Area, minPopulation: number, limit: number): Town[] {
  const { population, isDistrict } = towns();
  return index()
    .within(area)
    .filter((town) => population[town] >= minPopulation && (minPopulation === 0 || !isDistrict[town]))
    .sort((a, b) => population[b] - population[a])
    .slice(0, limit)
    .map(townAt);
}

const namesByCountry = new Map<number, Map<string, number[]>>();

/** The towns of one country, by their names in lower case. */
function townsByName(country: number): Map<string, number[]> {
  const all = towns();
  const members = all.country.keys().filter((town) => all.country[town] === country);
  const names = namesByCountry.get(country) ?? Map.groupBy(members, (town) => all.nameOf(town).toLowerCase());
  namesByCountry.set(country, names);
  return names;
}

/** Spells a file's names as the gazetteer does, where it knows them, so that a city is listed once. */
export function completePlace({ city, region, country }: Place): Place {
  const known = country ? namer().countryNamed(country) : undefined;
  const place = { city, region, country: known?.name ?? country };
  if (!city || !known) return place;
  const namesakes = (townsByName(known.index).get(city.toLowerCase()) ?? []).map(towns().placeOf);
  return (namesakes.length === 1 ? namesakes[0] : namesakes.find((town) => town.region === region)) ?? place;
}
