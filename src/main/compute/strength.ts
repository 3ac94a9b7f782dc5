import type { Results } from '../../shared/contract/query.ts';
import type { Neighbour } from './nearest.ts';

/** Enough photos to tell the typical distance from a query. */
export const BACKGROUND_SIZE = 128;
/** A good match is nearer than the typical photo by at least this share of its distance... */
const STRONG_MARGIN = 0.15;
/** ...and at least this share of the way from the typical photo to the leading matches. */
const STRONG_SHARE = 0.55;
/** The first match alone would not do: it is often a copy, beside which everything looks weak. */
const TOP_MATCHES = 3;

/** The typical distance from a query, over a sample of the library. The median is not swayed by the matches among the sample. */
export function backgroundStats(background: ArrayLike<number>): { typical: number } {
  return { typical: new Float64Array(background).sort()[background.length >> 1] ?? 0 };
}

/**
 * Gives ranked photos their strength, and finds where they turn weak. Distances start at 0 for a perfect match;
 * `background` holds those of a sample of the library, such as `Slots.sample(BACKGROUND_SIZE)`.
 */
export function grade(ranked: readonly Neighbour[], background: ArrayLike<number>): Pick<Results, 'matches' | 'good'> {
  const { typical } = backgroundStats(background);
  const topDistance = ranked
    .slice(0, TOP_MATCHES)
    .reduce((mean, { distance }, _, { length }) => mean + distance / length, 0);
  const divider = Math.max(0, typical - Math.max(STRONG_MARGIN * typical, STRONG_SHARE * (typical - topDistance)));

  // A perfect match has strength 1, the divider a half, and the typical photo none.
  const strengthAt = (distance: number) => {
    if (distance <= 0) return 1;
    if (distance <= divider) return 1 - distance / divider / 2;
    return distance < typical ? (typical - distance) / (typical - divider) / 2 : 0;
  };
  let good = 0;
  const matches = ranked.map(({ id, distance, rect }) => {
    if (distance <= divider) good++;
    const strength = strengthAt(distance);
    return rect ? { id, distance, strength, rect } : { id, distance, strength };
  });
  return { matches, good };
}
