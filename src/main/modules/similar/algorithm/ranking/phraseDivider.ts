// Where the good matches of a phrase end. Its distances are one minus a cosine.
import { sumOf } from '../../../../compute/groups.ts';
import type { Neighbour } from '../../../../compute/nearest.ts';
import { typicalDistance } from '../../../../compute/strength.ts';

/** SigLIP's learned scale and bias, which turn a cosine into the log-odds that a text is a picture's caption. */
const LOGIT_SCALE = 117.33;
const LOGIT_BIAS = -12.93;
/**
 * The library has the thing if the probabilities of its best matches add up to this. A word such as "food" is a poor
 * caption for any one photo, so many fair matches count as much as one sure one.
 */
const MIN_EVIDENCE = 0.1;
const EVIDENCE_MATCHES = 100;
/** A good match lies this share of the way from an unrelated photo to the best match... */
const GOOD_SHARE = 0.63;
/** ...or has this cosine, whatever the best. */
const SURE_COSINE = 0.1;

const probability = ({ distance }: Neighbour) => 1 / (1 + Math.exp(-(LOGIT_SCALE * (1 - distance) + LOGIT_BIAS)));

export function phraseDivider(nearest: readonly Neighbour[], background: readonly number[]): number {
  if (sumOf(nearest.slice(0, EVIDENCE_MATCHES).map(probability)) < MIN_EVIDENCE) return 1 - SURE_COSINE;
  // An unrelated photo's cosine is below 0. Where the typical one is above, most of the library shows the thing.
  const unrelated = Math.max(1, typicalDistance(background));
  return Math.max(1 - SURE_COSINE, unrelated - GOOD_SHARE * (unrelated - nearest[0].distance));
}
