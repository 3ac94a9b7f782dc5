import { nicknamesOf } from '../../../shared/places.ts';
import { keyOf, tokensOf } from '../../../shared/tokens.ts';
import type { Towns } from './towns.ts';

/** A town of exactly that name comes before one this many times its size that only begins so. */
const EXACT_BONUS = 30;

/** Finds towns by name, best first. Words after the name narrow by region or country: `Paris, Texas`. */
export function townFinder(towns: Towns) {
  const keys = Array.from({ length: towns.count }, (_, town) => keyOf(towns.nameOf(town)));

  function liesIn(town: number, words: string[]): boolean {
    if (words.length === 0) return true;
    const { region, country } = towns.placeOf(town);
    const around = keyOf(`${region ?? ''} ${country} ${nicknamesOf(country).join(' ')}`);
    return words.every((word) => around.includes(` ${word}`));
  }

  return function findTowns(text: string): number[] {
    const words = tokensOf(text);
    const scores = new Map<number, number>();
    for (let length = words.length; length > 0; length--) {
      const [name, rest] = [keyOf(words.slice(0, length).join(' ')), words.slice(length)];
      keys.forEach((key, town) => {
        if (!key.includes(name) || scores.has(town) || !liesIn(town, rest)) return;
        const bonus = key === name ? EXACT_BONUS : key.startsWith(name) ? 1 : 1 / EXACT_BONUS;
        scores.set(town, (towns.population[town] + 1) * bonus * EXACT_BONUS ** length);
      });
    }
    return [...scores].sort((a, b) => b[1] - a[1]).map(([town]) => town);
  };
}
