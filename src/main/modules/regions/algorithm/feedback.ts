// Relevance feedback: the range distances within the judged results weigh a pattern's quadrants and features.
import type { Rect } from '../../../../shared/contract/query.ts';
import { nested, relativeTo } from '../../../../shared/regions.ts';
import { type Groups, mapGroups, meanOf, sumOf } from '../../../compute/groups.ts';
import { byDistance } from '../../../compute/nearest.ts';
import { rangeWeights } from '../../../compute/rangeWeights.ts';
import type { Pattern, RegionMatch } from './pattern.ts';

/** How many of the best matches are re-ranked, with feedback and without. */
const POOL = { judged: 600, unjudged: 200 };
/** The least share that a match's own distance keeps in that order. */
const OWN_SHARE = 0.3;

export interface JudgedArea {
  photoId: number;
  rect: Rect;
}

/** The features of an area of a photo; without an id, of the query's picture. */
export type DescribeArea = (rect: Rect, photoId?: number) => number[];

export interface RelevanceFeedback {
  /** The same parts, weighted anew. */
  pattern: Pattern;
  /** At least so many of the best matches should be re-ranked. */
  pool: number;
  /** Re-ranks matches, by how like the query and the liked areas each looks, and how unlike the unliked. */
  rerank(matches: RegionMatch[]): RegionMatch[];
}

export const noFeedback = (pattern: Pattern): RelevanceFeedback => ({
  pattern,
  pool: 0,
  rerank: (matches) => matches,
});

/** The features of each part, one part after another. */
type Vector = Float32Array;

function spreadOf(vectors: readonly Vector[]): Vector {
  const mean = meanOf(vectors);
  const spread = meanOf(vectors.map((vector) => vector.map((value, feature) => Math.abs(value - mean[feature]))));
  // A feature that hardly varies in the sample would otherwise swamp the rest.
  const least = 0.25 * (sumOf(spread) / spread.length) + 1;
  return spread.map((own) => own + least);
}

/**
 * The paper's weights from the positives' ranges, with a mean of 1. Its rule for negatives would cancel just what
 * tells them apart. Here a feature gains as far as negatives lie outside that range, and loses where neutrals share it.
 */
function weigh({ positive, negative, neutral }: Groups<ArrayLike<number>>): number[] {
  const { weights } = rangeWeights({ positive, negative: [], neutral: [] });
  const raised = Array.from(weights, (weight, feature) => {
    const liked = positive.map((member) => member[feature]);
    const [lower, upper] = [Math.min(...liked), Math.max(...liked)];
    const outside = (member: ArrayLike<number>) =>
      Math.min(1, Math.max(0, lower - member[feature], member[feature] - upper));
    const separation = sumOf(negative.map(outside)) / (negative.length + 1);
    const shared = sumOf(neutral.map((member) => 1 - outside(member))) / (neutral.length + 1);
    // Half of each weight stays as it was, since a few judgements are thin evidence.
    return ((1 + weight * weights.length) * (1 + separation)) / (1 + shared);
  });
  const mean = sumOf(raised) / raised.length;
  return raised.map((weight) => weight / mean);
}

function cityBlock(a: Vector, b: Vector, weights: ArrayLike<number>, from = 0, to = a.length): number {
  let sum = 0;
  for (let feature = from; feature < to; feature++) sum += weights[feature] * Math.abs(a[feature] - b[feature]);
  return sum;
}

/**
 * `sample` holds photos that show how each feature spreads over the library. A `trusted` distance already uses these
 * features, and gives way only as the judgements add up.
 */
export function learnFeedback(
  judgements: Groups<JudgedArea>,
  { parts, bounds }: Pattern,
  describe: DescribeArea,
  sample: readonly number[],
  trusted = false,
): RelevanceFeedback {
  const partRects = parts.map(({ rect }) => relativeTo(bounds, rect));
  const raw = (rect: Rect, photoId?: number) =>
    Float32Array.from(partRects.flatMap((part) => describe(nested(rect, part), photoId)));
  const spread = spreadOf(sample.map((photoId) => raw(bounds, photoId)));
  const vectorOf = (rect: Rect, photoId?: number) =>
    raw(rect, photoId).map((value, feature) => value / spread[feature]);

  const query = vectorOf(bounds);
  const judged = mapGroups(judgements, ({ rect, photoId }) => vectorOf(rect, photoId));
  const groups = { ...judged, positive: [query, ...judged.positive] };
  const length = query.length / parts.length;
  const featureWeights = parts.flatMap((_, part) =>
    weigh(mapGroups(groups, (vector) => vector.subarray(part * length, (part + 1) * length))),
  );
  // A quadrant is one feature of the pattern, whose value is its δ from the query's.
  const deltas = (vector: Vector) =>
    parts.map((_, part) => cityBlock(vector, query, featureWeights, part * length, (part + 1) * length) / length);
  const factors = weigh(mapGroups(groups, deltas));
  const weighted = parts.map((part, index) => ({ ...part, weight: part.weight * factors[index] }));

  const total = length * sumOf(weighted.map(({ weight }) => weight));
  const weights = featureWeights.map(
    (weight, feature) => (weight * weighted[Math.floor(feature / length)].weight) / total,
  );
  const evidence = judgements.positive.length + judgements.negative.length;
  const ownShare = OWN_SHARE + (trusted ? (1 - OWN_SHARE) / (1 + evidence) : 0);
  const centre = meanOf(groups.positive);
  const nearestOf = (vector: Vector, group: readonly Vector[]) =>
    group.reduce((least, member) => Math.min(least, cityBlock(vector, member, weights)), Infinity);
  const unlikeness = (vector: Vector) => {
    const liked = nearestOf(vector, groups.positive);
    // The centre is the paper's query. The nearest liked area keeps unlike positives from averaging out.
    const push = 1 + (liked / (nearestOf(vector, groups.negative) + 1e-3)) ** 2;
    return ((liked + cityBlock(vector, centre, weights)) / 2) * push;
  };

  return {
    pattern: { bounds, parts: weighted },
    pool: evidence > 0 ? POOL.judged : POOL.unjudged,
    rerank: (matches) =>
      matches
        .map((match) => ({
          ...match,
          distance: match.distance ** ownShare * unlikeness(vectorOf(match.rect, match.id)) ** (1 - ownShare),
        }))
        .sort(byDistance),
  };
}
