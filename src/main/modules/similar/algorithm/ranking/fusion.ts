// Late fusion of examples whose distances lie in different spaces: whole photos, regions and phrases.
import type { Rect } from '../../../../../shared/contract/query.ts';
import { type Groups, sumOf } from '../../../../compute/groups.ts';
import type { Likeness } from '../../../../compute/likeness.ts';
import { byDistance, type Neighbour } from '../../../../compute/nearest.ts';
import { dividerAbove, relativeDivider, typicalDistance } from '../../../../compute/strength.ts';
import type { Ranking } from './space.ts';

/** The minimum number of candidates from each positive. */
const MIN_CANDIDATES = 500;
/**
 * The rank whose distance is normalised to 1. The first match is the example's own photo, and the next may be copies.
 */
const REFERENCE_RANK = 4;
const NEGATIVE_WEIGHT = 0.6;
/** How much of what a neutral explains of the scores is taken out of them. */
const NEUTRAL_DISCOUNT = 0.3;
/** Closeness above 1 saturates towards this. */
const MAX_CLOSENESS = 1.5;

interface NormalisedScores {
  /** For each photo: 0 at the typical distance in the library, and 1 at the distance of the reference rank. */
  closeness: number[];
  /** Whether it lies above the example's own divider. */
  isGood: boolean[];
  rects: (Rect | undefined)[];
}

async function normalise(
  likeness: Likeness,
  topMatches: readonly Neighbour[],
  ids: readonly number[],
  sampled: number,
): Promise<NormalisedScores> {
  const byId = new Map((await likeness.measure(ids)).map((match) => [match.id, match]));
  const matches = ids.map((id) => byId.get(id));
  const background = matches.slice(0, sampled).flatMap((match) => match?.distance ?? []);
  const typical = likeness.typical ?? typicalDistance(background);
  const divider = (likeness.divider ?? relativeDivider)(topMatches, background);
  // The best matches of something that the library lacks must not pass for close.
  const isLacking = !(topMatches[0]?.distance <= divider);
  const reference = isLacking ? divider : topMatches[Math.min(REFERENCE_RANK, topMatches.length - 1)].distance;
  // In a library so small that its best matches are typical, a perfect match is the reference.
  const scale = (reference < typical ? typical - reference : typical) || 1;
  const closeness = matches.map((match) => {
    const share = match ? (typical - match.distance) / scale : 0;
    return share <= 1 ? share : MAX_CLOSENESS - (MAX_CLOSENESS - 1) / share;
  });
  const isGood = matches.map((match) => match !== undefined && match.distance <= divider);
  return { closeness, isGood, rects: matches.map((match) => match?.rect) };
}

const squareIfClose = (closeness: number) => Math.max(0, closeness) ** 2;

/** Being close to any positive counts, and to several counts more. Being far from one costs little. */
function positiveScore(closenesses: number[]): number {
  return (
    Math.sqrt(sumOf(closenesses.map(squareIfClose)) / closenesses.length) + 0.1 * Math.min(0, Math.max(...closenesses))
  );
}

/** The least-squares slope of the scores on a neutral's closeness, over the library sample. */
function slope(scores: number[], closeness: number[], sampled: number): number {
  const mean = sumOf(closeness.slice(0, sampled)) / sampled;
  const offsets = closeness.slice(0, sampled).map((value) => value - mean);
  return (
    sumOf(offsets.map((offset, index) => offset * scores[index])) / sumOf(offsets.map((offset) => offset ** 2)) || 0
  );
}

/** The divider that leaves the fewest photos on the wrong side, by the examples' own dividers. */
function fusedDivider(ranked: readonly Neighbour[], good: ReadonlySet<number>): number {
  let [divider, lead, bestLead] = [dividerAbove(ranked), 0, 0];
  for (const { id, distance } of ranked) {
    lead += good.has(id) ? 1 : -1;
    if (lead > bestLead) [divider, bestLead] = [distance, lead];
  }
  return divider;
}

/** A photo's closeness to the closest example for which it is a good match. */
const closestGood = (examples: readonly NormalisedScores[], index: number) =>
  Math.max(...examples.map(({ closeness, isGood }) => (isGood[index] ? closeness[index] : -Infinity)));

export interface FusionRequest {
  likenesses: Groups<Likeness>;
  /** A sample of the library. */
  sample: readonly number[];
  count: number;
  excluded: ReadonlySet<number>;
}

export async function fuse({
  likenesses,
  sample,
  count,
  excluded,
}: FusionRequest): Promise<Omit<Ranking, 'spaceWeights'>> {
  const topMatches = new Map<Likeness, Neighbour[]>();
  const candidates = new Set<number>();
  for (const likeness of [...likenesses.positive, ...likenesses.negative, ...likenesses.neutral]) {
    const isSought = likenesses.positive.includes(likeness);
    const nearest = await likeness.nearest(
      isSought ? Math.max(MIN_CANDIDATES, count) + excluded.size : REFERENCE_RANK + 1,
    );
    topMatches.set(likeness, nearest);
    for (const { id } of isSought ? nearest : []) if (!excluded.has(id)) candidates.add(id);
  }
  const ids = [...sample, ...[...candidates].filter((id) => !sample.includes(id))];
  const normaliseAll = (group: readonly Likeness[]) =>
    Promise.all(group.map((likeness) => normalise(likeness, topMatches.get(likeness) ?? [], ids, sample.length)));
  const [positive, negative, neutral] = await Promise.all(
    [likenesses.positive, likenesses.negative, likenesses.neutral].map(normaliseAll),
  );

  const positiveScores = ids.map((_, index) => positiveScore(positive.map(({ closeness }) => closeness[index])));
  const slopes = neutral.map(({ closeness }) =>
    Math.min(1, Math.max(0, slope(positiveScores, closeness, sample.length))),
  );
  const matches = ids.map((id, index): Neighbour => {
    const shared =
      sumOf(neutral.map(({ closeness }, which) => slopes[which] * closeness[index])) / (neutral.length || 1);
    const negativeScore = Math.max(0, ...negative.map(({ closeness }) => squareIfClose(closeness[index])));
    const score = positiveScores[index] - NEUTRAL_DISCOUNT * shared - NEGATIVE_WEIGHT * negativeScore;
    const outlined = positive
      .filter(({ rects }) => rects[index])
      .sort((a, b) => b.closeness[index] - a.closeness[index]);
    return { id, distance: Math.max(0, 1 - score / MAX_CLOSENESS), rect: outlined[0]?.rects[index] };
  });
  const ranked = matches.filter(({ id }) => candidates.has(id)).sort(byDistance);
  const good = new Set(ids.filter((_, index) => closestGood(positive, index) > closestGood(negative, index)));
  return {
    nearest: ranked.slice(0, count),
    divider: fusedDivider(ranked, good),
    background: matches.slice(0, sample.length).map(({ distance }) => distance),
  };
}
