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

/** Spells a file's names as the gazetteer does, where it knows them, so that a city is listed once. */
export function completePlace({ city, region, country }: Place): Place {
  const place = { city, region, country: country && (namer().countryNamed(country)?.name ?? country) };
  if (!city || !place.country) return place;
  const namesakes = searchTowns(`${city} ${place.country}`, 50).filter(
    (town) => town.country === place.country && town.city?.toLowerCase() === city.toLowerCase(),
  );
  const town = namesakes.length === 1 ? namesakes[0] : namesakes.find((town) => town.region === region);
  return town ? { city: town.city, region: town.region, country: town.country } : place;
}
