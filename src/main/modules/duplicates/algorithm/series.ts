// The frames of a time-lapse or a webcam may carry no capture time, and each looks like a copy of the next.

import { areTwins } from '../../../compute/fingerprint/twins.ts';
import { chainsOf } from './chains.ts';
import type { Shot } from './shots.ts';

/** The frames of one series differ in length by less than this share. */
const SIBLING_BYTES = 0.03;
/** Nobody saves one photo this often at one size and to one length. */
const MIN_FRAMES = 6;

export const areSiblings = (a: Shot, b: Shot): boolean => areTwins(a, b, SIBLING_BYTES);

/** The photos that these pairs of siblings chain into series. */
export function framesOfSeries(pairs: Iterable<{ first: number; second: number }>): Set<number> {
  return new Set(
    chainsOf(pairs)
      .filter((chain) => chain.length >= MIN_FRAMES)
      .flat(),
  );
}
