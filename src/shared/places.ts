import { keyOf } from './tokens.ts';

export interface Position {
  lat: number;
  lon: number;
}

/** Far from any town there is no city, and a file may name any of the three alone. */
export interface Place {
  city: string | null;
  region: string | null;
  country: string | null;
}

/** A place in the words of whoever edited the file. */
export interface PlaceInFile extends Place {
  /** A spot inside the city, such as a district or a building. */
  location: string | null;
}

/** In degrees. It crosses the date line if `west` is greater than `east`. */
export interface Area {
  south: number;
  west: number;
  north: number;
  east: number;
}

/** The lengths spare most names the folding, which counts when a whole library is named. */
export const isSameName = (a: string, b: string | null) => a.length === b?.length && keyOf(a) === keyOf(b);

/** Narrowest first, and each name once, whatever its accents: `Zürich, Switzerland`. */
export function placeLabel({ location, city, region, country }: Partial<PlaceInFile>): string {
  const names = [location, city, region, country].flatMap((name) => name || []);
  return names.filter((name, at) => !names.slice(0, at).some((earlier) => isSameName(earlier, name))).join(', ');
}

/** The same meridian, from -180 up to 180. */
export const wrapLongitude = (lon: number) => lon - 360 * Math.floor((lon + 180) / 360);

export interface Town extends Place, Position {
  population: number;
}

const NICKNAMES = new Map([
  ['Czechia', ['Czech Republic']],
  ['Netherlands', ['Holland']],
  ['Turkey', ['Türkiye']],
  ['United Arab Emirates', ['UAE']],
  ['United Kingdom', ['UK', 'Britain']],
  ['United States', ['USA']],
]);

/** What else people type for a country. */
export const nicknamesOf = (country: string | null) => NICKNAMES.get(country ?? '') ?? [];

export function isInArea({ south, west, north, east }: Area, lat: number, lon: number): boolean {
  return lat >= south && lat <= north && (west <= east ? lon >= west && lon <= east : lon >= west || lon <= east);
}

/** Where a map stands. */
export interface Camera extends Position {
  zoom: number;
}

/** Close enough to tell houses apart. */
export const MAX_MAP_ZOOM = 18;
