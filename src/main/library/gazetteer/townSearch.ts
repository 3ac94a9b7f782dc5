import { keyOf, tokensOf } from '../../../shared/tokens.ts';
import { otherNamesOfCity, otherNamesOfCountry } from './townNames.ts';
import type { Towns } from './towns.ts';

/** A town of exactly that name comes before one this many times its size that only begins so. */
const EXACT_BONUS = 30;

const TOWNS_A_PAGE = 1000;

/** A line for each of these towns, with the keys of its names between tabs. A string for each name would take several times the memory. */
function pageOfKeys(towns: Towns, first: number): string {
  return Array.from({ length: Math.min(TOWNS_A_PAGE, towns.count - first) }, (_, line) => {
    const city = towns.nameOf(first + line);
    const country = towns.countries[towns.country[first + line]].name;
    return [city, ...otherNamesOfCity({ city, country })].map((name) => keyOf(name)).join('\t');
  }).join('\n');
}

/** Finds towns by any of their names, best first. Words after the name narrow by region or country: `Paris, Texas`. */
export function townFinder(towns: Towns) {
  const pages = Array.from({ length: Math.ceil(towns.count / TOWNS_A_PAGE) }, (_, page) =>
    pageOfKeys(towns, page * TOWNS_A_PAGE),
  );

  function* keysWith(name: string): Generator<[town: number, key: string]> {
    for (const [number, page] of pages.entries()) {
      if (!page.includes(name)) continue;
      for (const [line, keys] of page.split('\n').entries()) {
        if (!keys.includes(name)) continue;
        for (const key of keys.split('\t')) if (key.includes(name)) yield [number * TOWNS_A_PAGE + line, key];
      }
    }
  }

  function liesIn(town: number, words: string[]): boolean {
    if (words.length === 0) return true;
    const { region, country } = towns.placeOf(town);
    const around = keyOf(`${region ?? ''} ${country} ${otherNamesOfCountry(country).join(' ')}`);
    return words.every((word) => around.includes(` ${word}`));
  }

  return function findTowns(text: string): number[] {
    const words = tokensOf(text);
    const scores = new Map<number, number>();
    for (let length = words.length; length > 0; length--) {
      const [name, rest] = [keyOf(words.slice(0, length).join(' ')), words.slice(length)];
      for (const [town, key] of keysWith(name)) {
        if (!liesIn(town, rest)) continue;
        const bonus = key === name ? EXACT_BONUS : key.startsWith(name) ? 1 : 1 / EXACT_BONUS;
        const score = (towns.population[town] + 1) * bonus * EXACT_BONUS ** length;
        scores.set(town, Math.max(score, scores.get(town) ?? 0));
      }
    }
    return [...scores].sort((a, b) => b[1] - a[1]).map(([town]) => town);
  };
}
