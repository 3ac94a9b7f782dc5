// The other names of cities and countries, as `scripts/build-town-names.ts` has gathered them.
import { readFileSync } from 'node:fs';
import { nicknamesOf, type Place } from '../../../shared/places.ts';

type Town = Pick<Place, 'city' | 'country'>;

/** The rest of each line, by its country and city. */
let rows: Map<string, string> | undefined;

function readRows(): Map<string, string> {
  const text = readFileSync(new URL(import.meta.resolve('#resources/town-names.tsv')), 'utf8');
  return new Map(text.matchAll(/^([^\t\n]+\t[^\t\n]*)\t(.*)$/gm).map(([, key, rest]) => [key, rest]));
}

/** Without a city, the row is the country's. Namesakes in one country share the row of the largest. */
function rowOf({ city, country }: Town): string[] {
  rows ??= readRows();
  return rows.get(`${country}\t${city ?? ''}`)?.split('\t') ?? [];
}

/** Smaller towns have so few names that their number says nothing. */
export const MIN_RENOWNED_POPULATION = 100_000;

/** How many names a city has in the world's languages, which tells how well it is known. */
export const renownOf = (town: Town): number => Number(rowOf(town)[0]) || 1;

/** In the languages of its country, and in English: München for Munich, Cologne for Köln. */
export const otherNamesOfCity = (town: Town): string[] => (town.city ? rowOf(town).slice(1) : []);

export const otherNamesOfCountry = (country: string | null): string[] =>
  country ? [...nicknamesOf(country), ...rowOf({ city: null, country }).slice(1)] : [];

export const otherNamesOf = (town: Town): string[] => [...otherNamesOfCity(town), ...otherNamesOfCountry(town.country)];
