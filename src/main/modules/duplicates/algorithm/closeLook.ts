// Compares two thumbnails at four times the miniature's side, where words and faces show.

import { isNested, isUntrimmed } from '../../../compute/fingerprint/cropBox.ts';
import { comparerFor, type Difference, isWithin } from '../../../compute/fingerprint/difference.ts';
import { miniatureOf } from '../../../compute/fingerprint/miniature.ts';
import type { Pixels } from '../../../compute/pixels.ts';
import type { DoubtfulPair } from './judge.ts';

const SIDES = [128, 64];
const LENIENT = { residue: 0.29, worstBlock: 4.5 };
const STRICT = { residue: 0.29, worstBlock: 2.5 };
/** In a faint picture, the noise of compression is a large share of the detail. */
const ONLY_NOISE = { residue: 0.55, worstBlock: 1.5 };
const EDGE_ERROR = 0.008;
/** A change of tone can draw the fitted crop of an untrimmed copy this far off. */
const MISLED = 0.03;

const GAMMA = 2.2;
const LIGHT = Float32Array.from({ length: 256 }, (_, level) => (level / 255) ** GAMMA);
/** The level of a light, by its square root, which is nearly in proportion to it. */
const ROOT_STEPS = 4096;
const LEVELS = Uint8Array.from({ length: ROOT_STEPS + 1 }, (_, root) => 255 * (root / ROOT_STEPS) ** (2 / GAMMA) + 0.5);

export type CloseLookRequest = Pick<DoubtfulPair, 'orientation' | 'crop' | 'isStrict' | 'losesColour'>;

/** Grey of the same light, as many programs make it. Pure colours come out much lighter than their luma. */
function toLuminance({ width, height, rgb }: Pixels): Pixels {
  const grey = new Uint8Array(rgb.length);
  for (let at = 0; at < rgb.length; at += 3) {
    const light = 0.2126 * LIGHT[rgb[at]] + 0.7152 * LIGHT[rgb[at + 1]] + 0.0722 * LIGHT[rgb[at + 2]];
    grey[at] = grey[at + 1] = grey[at + 2] = LEVELS[(Math.sqrt(light) * ROOT_STEPS + 0.5) | 0];
  }
  return { width, height, rgb: grey };
}

function match(first: Pixels, second: Pixels, { orientation, crop, isStrict }: CloseLookRequest): boolean {
  // Cells smaller than a pixel of the smaller picture would only show that it is smaller.
  const shortest = Math.min(first.width, first.height, second.width, second.height);
  const side = SIDES.find((each) => shortest >= 1.5 * each) ?? SIDES[1];
  const comparer = comparerFor(side);
  const pair = {
    first: miniatureOf(first, side).miniature,
    second: miniatureOf(second, side).miniature,
    orientation,
  };
  const agree = (difference: Difference | undefined) =>
    difference !== undefined &&
    isNested(difference.crop, EDGE_ERROR) &&
    (isWithin(difference, isStrict ? STRICT : LENIENT) || isWithin(difference, ONLY_NOISE));
  return (isUntrimmed(crop, MISLED) && agree(comparer.compareUntrimmed(pair))) || agree(comparer.compare(pair, crop));
}

export function agreeCloseUp(first: Pixels, second: Pixels, question: CloseLookRequest): boolean {
  return match(first, second, question) || (question.losesColour && match(toLuminance(first), second, question));
}
