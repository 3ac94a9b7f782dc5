import type { Results } from '../../shared/contract/query.ts';
import type { Neighbour } from './nearest.ts';

/** Enough photos to tell the typical distance from a query. */
export const BACKGROUND_SIZE = 128;
/** The first match alone would not do: it is often a copy, beside which everything looks weak. */
const TOP_MATCHES = 3;
/** A clear gap between matches, in shares of the typical photo's distance. */
const GAP = { width: 0.15, before: 0.75 };

/** What makes a match good, where distances mean something only beside those of the library at large. */
interface Margins {
  /** It is nearer than the typical photo by at least this share of that photo's distance... */
  margin: number;
  /** ...and at least this share of the way from the typical photo to the leading matches. */
  share: number;
}

/** The typical distance from a query, over a sample of the library. The median is not swayed by the matches among the sample. */
export function typicalDistance(background: ArrayLike<number>): number {
  return new Float64Array(background).sort()[background.length >> 1] ?? 0;
}

export function relativeDivider(
  ranked: readonly Neighbour[],
  background: ArrayLike<number>,
  { margin, share }: Margins = { margin: 0.15, share: 0.55 },
): number {
  const typical = typicalDistance(background);
  const topDistance = ranked
    .slice(0, TOP_MATCHES)
    .reduce((mean, { distance }, _, { length }) => mean + distance / length, 0);
  return Math.max(0, typical - Math.max(margin * typical, share * (typical - topDistance)));
}

/**
 * Unrelated photos often look alike, so by colour and texture a good match must be much nearer than the typical photo,
 * or else stand before a clear gap.
 */
export function dividerByLook(ranked: readonly Neighbour[], background: ArrayLike<number>, margin = 0.4): number {
  const typical = typicalDistance(background);
  const isBeforeGap = ({ distance }: Neighbour, rank: number) =>
    distance <= GAP.before * typical && ranked[rank + 1]?.distance - distance >= GAP.width * typical;
  const beforeGap = ranked.findLast(isBeforeGap)?.distance ?? 0;
  return Math.max(beforeGap, relativeDivider(ranked, background, { margin, share: 0.6 }));
}

/** A divider that leaves no good match, and lies far enough above the first for that to look weak. */
export const dividerAbove = (ranked: readonly Neighbour[]): number => 0.8 * (ranked[0]?.distance ?? 0) - Number.EPSILON;

/**
 * Gives ranked photos their strength, and counts the good ones. Distances start at 0 for a perfect match;
 * `background` holds those of a sample of the library, such as `Slots.sample(BACKGROUND_SIZE)`. `divider` is the
 * greatest distance of a good match, which may be less than that of the first.
 */
export function grade(
  ranked: readonly Neighbour[],
  background: ArrayLike<number>,
  divider = relativeDivider(ranked, background),
): Pick<Results, 'matches' | 'good'> {
  const typical = typicalDistance(background);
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
