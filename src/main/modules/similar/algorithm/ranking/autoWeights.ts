import type { Quality } from '../../../../../shared/contract/similar.ts';
import { type Groups, meanOf, sumOf } from '../../../../compute/groups.ts';
import type { Probe } from '../../../../compute/vectors/probe.ts';
import { exampleValues, featuresOn, type Space, type SpaceWeights } from './space.ts';

/** Of a histogram's mean deviation. It stops a bin that is nearly always empty from being blown up. */
const DEVIATION_FLOOR = 0.2;
/** In deviations. Regularises the positives' spread, since a few of them agree on some features by chance. */
const SPREAD_PRIOR = 0.5;
/** What is left of a feature's weight when the neutrals match the positives in it. */
const MIN_NEUTRAL_FACTOR = 0.65;

/** The mean of |a - b|^power for two draws from a standard normal distribution. */
const expectedTerm = (power: 1 | 2) => (power === 1 ? 1.128 : 2);

/** Each feature's contribution to the distance between two typical photos, before the examples reweight it. */
function baseContributions({ schema, store }: Space): Float64Array {
  const { deviations } = store.spread;
  const contributions = new Float64Array(deviations.length);
  let first = 0;
  for (const { qualities, importance, whiteningExponent } of schema.blocks) {
    const end = first + qualities.length;
    const floor =
      whiteningExponent < 1 ? (DEVIATION_FLOOR * sumOf(deviations.subarray(first, end))) / qualities.length : 0;
    let total = 0;
    for (let feature = first; feature < end; feature++) {
      const deviation = deviations[feature];
      if (deviation > 0)
        contributions[feature] = (deviation / (deviation + floor) ** whiteningExponent) ** schema.power;
      total += contributions[feature];
    }
    for (let feature = first; feature < end && total > 0; feature++) contributions[feature] *= importance / total;
    first = end;
  }
  return contributions;
}

/** How far, in deviations, a group's members lie from the positives' mean in one feature. */
function meanOffset(group: readonly Float32Array[], centre: Float32Array, feature: number, deviation: number): number {
  let sum = 0;
  for (const member of group) sum += Math.abs(member[feature] - centre[feature]);
  return sum / group.length / deviation;
}

/**
 * The paper's idea, softened for a handful of examples: a feature counts for more when the positives agree on it,
 * and for less when the neutrals share it. Nothing is cancelled.
 */
function emphasis(
  { positive, neutral }: Groups<Float32Array>,
  centre: Float32Array,
  feature: number,
  deviation: number,
): number {
  const agreement =
    positive.length > 1 ? 1 / Math.sqrt(SPREAD_PRIOR + meanOffset(positive, centre, feature, deviation)) : 1;
  const apart = neutral.length > 0 ? Math.min(1, meanOffset(neutral, centre, feature, deviation)) : 1;
  return agreement * (MIN_NEUTRAL_FACTOR + (1 - MIN_NEUTRAL_FACTOR) * apart);
}

function weigh(space: Space, off: readonly Quality[], emphasisOf: (feature: number) => number) {
  const { power } = space.schema;
  const { deviations } = space.store.spread;
  const base = baseContributions(space);
  const contributions = new Float64Array(base.length);
  for (const feature of featuresOn(space.schema, off)) {
    if (base[feature] > 0) contributions[feature] = base[feature] * emphasisOf(feature);
  }
  const scale = space.share / expectedTerm(power) / sumOf(contributions);
  const weights = deviations.map(
    (deviation, feature) => contributions[feature] && (scale * contributions[feature]) / deviation ** power,
  );
  return { weights, contributions };
}

/** A probe at the positives' mean, under which two typical photos lie the space's share apart. */
export function autoWeights(space: Space, off: readonly Quality[]): Probe & SpaceWeights {
  const { schema, store, share } = space;
  const examples = exampleValues(space);
  const query = meanOf(examples.positive);
  const { weights, contributions } =
    examples.positive.length === 1 && examples.neutral.length === 0
      ? store.memoise(`even ${share} ${off}`, () => weigh(space, off, () => 1))
      : weigh(space, off, (feature) => emphasis(examples, query, feature, store.spread.deviations[feature]));
  return { query, weights, power: schema.power, contributions };
}
