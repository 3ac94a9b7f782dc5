// One order for the matches of a region, whichever matcher found them. The typical photo lies at a distance of 1.
import type { Slots } from '../../search/slots.ts';
import type { Located, Ranking } from '../../search/spatial/selection.ts';
import { atLarge } from '../../search/strength.ts';

/** Areas that the thumbnail check confirms as the same picture lie below this distance, and all others above it. */
export const SAME_PICTURE = 0.2;
/** Colours this close need no subject: a blank wall has no detail to confirm. Matches by subject start here. */
export const SAME_COLOURS = 0.27;

const BACKGROUND = 32;

export interface Tier {
  rank: Ranking;
  /** Of these photos, those that it can rank. */
  measure(ids: readonly number[]): Located[];
  /** The distances of a sample of the library. */
  background: number[];
}

/** Scales a ranking so that a perfect match lies at `start` and the typical photo at 1. */
export function tierFrom(start: number, unscaled: Ranking, slots: Slots): Tier {
  const known = (ids: readonly number[]) => Int32Array.from(ids.filter((id) => slots.has(id)));
  const ids = known(slots.sample(BACKGROUND));
  const sample = unscaled(ids, ids.length).map(({ distance }) => distance);
  const typical = atLarge(sample).typical || 1;
  const scaled = (distance: number) => start + ((1 - start) * distance) / typical;
  const rank: Ranking = (ids, count) =>
    unscaled(ids, count).map((match) => ({ ...match, distance: scaled(match.distance) }));
  return { rank, measure: (ids) => rank(known(ids), ids.length), background: sample.map(scaled) };
}

/** Those that match in colour all but exactly; then by subject; then the photos that the model has yet to see. */
export function merged(byColour: Located[], bySubject: Located[], isLearnt: (id: number) => boolean): Located[] {
  const same = byColour.filter(({ distance }) => distance < SAME_COLOURS);
  const taken = new Set(same.map(({ id }) => id));
  const last = bySubject.reduce((most, { distance }) => Math.max(most, distance), 1);
  const waiting = byColour.filter(({ id }) => !taken.has(id) && !isLearnt(id));
  return [
    ...same,
    ...bySubject.filter(({ id }) => !taken.has(id)),
    ...waiting.map((match) => ({ ...match, distance: last + match.distance })),
  ];
}
