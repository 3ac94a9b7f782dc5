// Names a position. The nearest town is often a suburb, or across a border, so that is only the last resort.
import type { Place, Position } from '../../../shared/places.ts';
import { type Country, readCountries } from './countries.ts';
import { readLand } from './land.ts';
import { type Counts, type Nearby, TownIndex } from './townIndex.ts';
import { MIN_RENOWNED_POPULATION, renownOf } from './townNames.ts';
import type { Towns } from './towns.ts';

/** A town is taken for a disc with this many people to the square kilometre: 16 km in radius for Rome. */
const DENSITY = 3000;
const MIN_RADIUS_KM = 1.5;
/** A district that no disc reaches belongs to a city within this many radii. */
const SPRAWL = 2;
/** The few cities that are wider have an index of their own, so that most look-ups stay narrow. */
const WIDE_KM = 4;
const WIDEST_KM = 55;
/** Further from a town than this, a position may be at sea. */
const SHORE_KM = 10;
const COUNTRYSIDE_KM = 40;
/** The coastlines lack small islands such as Ko Tao, so waters this near a town still get their country. */
const ISLANDS_KM = 80;
const WILDERNESS_KM = 500;
/** In the wilderness, a region is named if this many of the nearest towns agree on it. */
const WITNESSES = 3;
const NOTABLE_POPULATION = 20_000;
/** A part of a city that is as large as this is searched for, though the position lies in one of its own districts. */
const BOROUGH_POPULATION = 500_000;
/** A city with this many times the names of a larger one is named in its place. Lesser gaps part mere neighbours. */
const FAR_BETTER_KNOWN = 5;

export interface NamedPosition {
  place: Place;
  /** The position lies in the city, not merely near it. */
  isInCity: boolean;
  /** Other names that people would search for: Brooklyn in New York City, or Rome around the Vatican. */
  localities: string[];
}

const anyTown = () => true;

function least(towns: Nearby[], cost: (nearby: Nearby) => number): Nearby | undefined {
  let best: Nearby | undefined;
  for (const nearby of towns) if (!best || cost(nearby) < cost(best)) best = nearby;
  return best;
}

export function positionNamer(towns: Towns, index: TownIndex) {
  const { population, isDistrict, region, county, placeOf } = towns;
  const radius = population.map((people) => Math.max(MIN_RADIUS_KM, Math.sqrt(people / DENSITY / Math.PI)));
  const wide = new TownIndex(
    towns,
    Uint32Array.from(radius.keys()).filter((town) => radius[town] > WIDE_KM),
  );
  const countries = readCountries(towns);
  let isOnOrNearLand: ReturnType<typeof readLand> | undefined;

  const agree = (a: number, b: number) => a === b || a === 0 || b === 0;
  const isNotApart = (a: number, b: number) => agree(region[a], region[b]) && agree(county[a], county[b]);
  const renown = (town: number) => (population[town] < MIN_RENOWNED_POPULATION ? 1 : renownOf(placeOf(town)));
  const largest = (cities: Nearby[]) => least(cities, ({ town }) => -population[town]);

  /** GeoNames credits some obscure districts with all the people around: Kanayannur has more than Kochi. */
  function greatest(cities: Nearby[]): Nearby | undefined {
    const first = largest(cities);
    if (!first || cities.length === 1) return first;
    const ownRenown = renown(first.town);
    const outshines = ({ town }: Nearby) =>
      renown(town) >= ownRenown * Math.max(FAR_BETTER_KNOWN, population[first.town] / population[town]);
    return largest(cities.filter(outshines)) ?? first;
  }

  /** The greatest city that reaches the position, unless the town on the spot lies in another county. */
  function cityAround(position: Position, isEligible: Counts) {
    const mayReach: Counts = (town, km) => km <= SPRAWL * radius[town] && isEligible(town, km);
    const nearby = index.around(position, WIDE_KM, mayReach).concat(wide.around(position, WIDEST_KM, mayReach));
    const reaching = nearby.filter(({ town, km }) => km <= radius[town]);
    const local = least(reaching, ({ km }) => km)?.town;
    if (local === undefined) return {};
    // Some districts have no county, and lie in that of their neighbours.
    const witnesses = isDistrict[local] ? reaching.filter(({ town }) => county[town] !== 0) : [];
    const witness = least(witnesses, ({ km }) => km)?.town ?? local;
    const isCity = ({ town }: Nearby) => !isDistrict[town] && isNotApart(town, witness);
    const city = greatest(reaching.filter(isCity)) ?? greatest(isDistrict[local] ? nearby.filter(isCity) : []);
    const boroughs = reaching.filter(
      ({ town }) =>
        town !== city?.town &&
        !isDistrict[town] &&
        population[town] >= BOROUGH_POPULATION &&
        county[town] !== 0 &&
        county[town] === county[witness],
    );
    return { local, borough: least(boroughs, ({ km }) => km)?.town, city: city?.town };
  }

  function regionOfWilderness(position: Position, isEligible: Counts): string | null {
    for (let km = 2 * COUNTRYSIDE_KM; km < 2 * WILDERNESS_KM; km *= 2) {
      const nearby = index.around(position, Math.min(km, WILDERNESS_KM), isEligible);
      if (nearby.length < WITNESSES) continue;
      const [first, ...others] = nearby.sort((a, b) => a.km - b.km).slice(0, WITNESSES);
      return others.every(({ town }) => region[town] === region[first.town]) ? placeOf(first.town).region : null;
    }
    return null;
  }

  /** The borders leave some disputed land to no country. */
  function countryOf(position: Position): Country | undefined {
    const bordered = countries.at(position);
    const nearest = bordered ? undefined : least(index.around(position, COUNTRYSIDE_KM, anyTown), ({ km }) => km);
    return nearest ? countries.withIndex(towns.country[nearest.town]) : bordered;
  }

  /** Nothing on the open sea. */
  function nameOf(position: Position): NamedPosition | undefined {
    const country = countryOf(position);
    if (!country) return undefined;
    const isInCountry = (town: number) => towns.country[town] === country.index;
    const { city, local, borough } = cityAround(position, isInCountry);
    if (city !== undefined) {
      const notable = [local, borough ?? local].filter(
        (town) => town !== city && population[town] >= NOTABLE_POPULATION,
      );
      return { place: placeOf(city), isInCity: true, localities: [...new Set(notable)].map(towns.nameOf) };
    }

    const isTown = (town: number) => isInCountry(town) && !isDistrict[town];
    const nearestWithin = (maxKm: number) =>
      least(index.around(position, maxKm, isTown), ({ town, km }) => km - radius[town]);
    const close = nearestWithin(SHORE_KM);
    if (!close) {
      isOnOrNearLand ??= readLand();
      if (!isOnOrNearLand(position)) {
        const place = { city: null, region: null, country: country.name };
        const mayBeIsland = index.around(position, ISLANDS_KM, isInCountry).length > 0;
        return mayBeIsland ? { place, isInCity: false, localities: [] } : undefined;
      }
    }
    const near = close ?? nearestWithin(COUNTRYSIDE_KM);
    if (near) return { place: placeOf(near.town), isInCity: false, localities: [] };

    const abroad = cityAround(position, anyTown).city;
    return {
      place: { city: null, region: regionOfWilderness(position, isInCountry), country: country.name },
      isInCity: false,
      localities: abroad === undefined ? [] : [towns.nameOf(abroad)],
    };
  }

  return { nameOf, countryNamed: countries.named };
}
