// One order for the matches of a region, whichever matcher found them. The typical photo lies at a distance of 1.
import type { Slots } from '../../compute/slots.ts';
import { typicalDistance } from '../../compute/strength.ts';
import type { RegionMatch, RegionRanker } from './algorithm/pattern.ts';

/** Areas that the thumbnail check confirms as the same picture lie below this distance, and all others above it. */
export const SAME_PICTURE = 0.2;
/** Colours this close need no subject: a blank wall has no detail to confirm. Areas that are only alike start here. */
export const SAME_COLOURS = 0.27;

const BACKGROUND = 20;

/** Ranks all of these photos that a store holds; by default, a sample of the library. */
export function rankAll(
  rank: RegionRanker,
  slots: Slots,
  ids: readonly number[] = slots.sample(BACKGROUND),
): RegionMatch[] {
  return rank(Int32Array.from(ids.filter((id) => slots.has(id))), ids.length);
}

export interface Tier {
  rescale(matches: RegionMatch[]): RegionMatch[];
  /** The distances of the sample. */
  background: number[];
}

/** Scales distances so that a perfect match lies at `start`, and the typical photo of the sample at 1. */
export function tierFrom(start: number, sample: RegionMatch[]): Tier {
  const distances = sample.map(({ distance }) => distance);
  const typical = typicalDistance(distances) || 1;
  const scaled = (distance: number) => start + ((1 - start) * distance) / typical;
  return {
    rescale: (matches) => matches.map((match) => ({ ...match, distance: scaled(match.distance) })),
    background: distances.map(scaled),
  };
}

/** Those that match in colour all but exactly; then those that are alike; then any that were left out of both. */
export function mergeTiers(
  byColour: RegionMatch[],
  alike: RegionMatch[],
  isLeftOut: (id: number) => boolean,
): RegionMatch[] {
  const same = byColour.filter(({ distance }) => distance < SAME_COLOURS);
  const taken = new Set(same.map(({ id }) => id));
  const last = alike.reduce((most, { distance }) => Math.max(most, distance), 1);
  const rest = byColour.filter(({ id }) => !taken.has(id) && isLeftOut(id));
  return [
    ...same,
    ...alike.filter(({ id }) => !taken.has(id)),
    ...rest.map((match) => ({ ...match, distance: last + match.distance })),
  ];
}
