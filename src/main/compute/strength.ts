import type { Results } from '../../shared/contract/query.ts';
import type { Neighbour } from './nearest.ts';

/** Enough photos to tell the typical distance from a query. */
export const BACKGROUND_SIZE = 128;
/** A good match is nearer than the typical photo by at least this share of its distance... */
const GOOD_MARGIN = 0.15;
/** ...and at least this share of the way from the typical photo to the leading matches. */
const GOOD_SHARE = 0.55;
/** The first match alone would not do: it is often a copy, beside which everything looks weak. */
const TOP_MATCHES = 3;

/** The typical distance from a query, over a sample of the library. The median is not swayed by the matches among the sample. */
export function backgroundStats(background: ArrayLike<number>): { typical: number } {
  return { typical: new Float64Array(background).sort()[background.length >> 1] ?? 0 };
}

/** A divider for matches that have no scale of their own: part of the way from the typical photo to the first few. */
function relativeDivider(ranked: readonly Neighbour[], typical: number): number {
  const topDistance = ranked
    .slice(0, TOP_MATCHES)
    .reduce((mean, { distance }, _, { length }) => mean + distance / length, 0);
  return Math.max(0, typical - Math.max(GOOD_MARGIN * typical, GOOD_SHARE * (typical - topDistance)));
}

/**
 * Gives ranked photos their strength, and finds where they turn weak. Distances start at 0 for a perfect match;
 * `background` holds those of a sample of the library, such as `Slots.sample(BACKGROUND_SIZE)`. `calibrated` is the
 * greatest distance of a good match, which may be less than that of the first.
 */
export function grade(
  ranked: readonly Neighbour[],
  background: ArrayLike<number>,
  calibrated?: number,
): Pick<Results, 'matches' | 'good'> {
  const { typical } = backgroundStats(background);
  const divider = calibrated ?? relativeDivider(ranked, typical);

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
