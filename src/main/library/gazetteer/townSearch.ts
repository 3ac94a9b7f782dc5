import { keyOf, tokensOf } from '../../../shared/tokens.ts';
import { otherNamesOfCity, otherNamesOfCountry } from './townNames.ts';
import type { Towns } from './towns.ts';

/** A town of exactly that name comes before one this many times its size that only begins so. */
const EXACT_BONUS = 30;

/** Finds towns by any of their names, best first. Words after the name narrow by region or country: `Paris, Texas`. */
export function townFinder(towns: Towns) {
  const keys: string[] = [];
  const owners: number[] = [];
  for (let town = 0; town < towns.count; town++) {
    const city = towns.nameOf(town);
    for (const name of [city, ...otherNamesOfCity({ city, country: towns.countries[towns.country[town]].name })]) {
      keys.push(keyOf(name));
      owners.push(town);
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
      keys.forEach((key, at) => {
        const town = owners[at];
        if (!key.includes(name) || !liesIn(town, rest)) return;
        const bonus = key === name ? EXACT_BONUS : key.startsWith(name) ? 1 : 1 / EXACT_BONUS;
        const score = (towns.population[town] + 1) * bonus * EXACT_BONUS ** length;
        scores.set(town, Math.max(score, scores.get(town) ?? 0));
      });
    }
    return [...scores].sort((a, b) => b[1] - a[1]).map(([town]) => town);
  };
}
