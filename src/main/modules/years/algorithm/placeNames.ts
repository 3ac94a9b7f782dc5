import type { Place } from '../../../../shared/places.ts';

export interface CountedPlace extends Place {
  photos: number;
}

/** A name stands for all the photos if it covers this share of them. */
const MOST = 0.8;
/** A country with less was only passed through. */
const MIN_SHARE_OF_COUNTRY = 0.1;

/** Each name with its share of the photos, the largest first. */
function sharesOf(places: CountedPlace[], nameOf: (place: Place) => string | null): [name: string, share: number][] {
  const total = places.reduce((sum, { photos }) => sum + photos, 0);
  const shares = new Map<string, number>();
  for (const place of places) {
    const name = nameOf(place);
    if (name) shares.set(name, (shares.get(name) ?? 0) + place.photos / total);
  }
  return [...shares].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
}

/** Many countries have a region that is called just "South" or "Central". */
const BARE_DIRECTION =
  /^((north|south|east|west)(ern)?[ -]?|cent(ral|re|er) ?|capital ?)+(region|province|district)?$/i;

const regionOf = ({ region }: Place) => (region && !BARE_DIRECTION.test(region) ? region : null);
const narrowest = (place: Place) => place.city ?? regionOf(place) ?? place.country;

function listOf(shares: [string, number][]): string {
  const names = shares.map(([name]) => name);
  if (names.length > 3) return `${names[0]}, ${names[1]} and ${names.length - 2} more`;
  return names.length === 3 ? `${names[0]}, ${names[1]} and ${names[2]}` : names.join(' and ');
}

/** "Rome", or "Rome and Tivoli". Empty where no place has a name. */
export const namesOfTowns = (places: CountedPlace[]): string => listOf(sharesOf(places, narrowest));

/** The narrowest words that cover most of a trip. The country that one lives in says nothing. */
export function nameOfTrip(stops: CountedPlace[], homeCountries: (string | null)[]): string {
  const places = stops.filter(narrowest);
  if (places.length === 0) return 'At sea';
  const towns = sharesOf(places, ({ city }) => city);
  for (const leading of [towns.slice(0, 1), towns.slice(0, 2), sharesOf(places, regionOf).slice(0, 1)])
    if (leading.reduce((sum, [, share]) => sum + share, 0) >= MOST) return listOf(leading);
  const countries = sharesOf(places, ({ country }) => country).filter(
    ([, share], rank) => rank === 0 || share >= MIN_SHARE_OF_COUNTRY,
  );
  return listOf(countries.every(([name]) => homeCountries.includes(name)) ? sharesOf(places, narrowest) : countries);
}
