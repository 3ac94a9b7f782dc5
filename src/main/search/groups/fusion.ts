// Joins examples whose distances lie in different spaces: whole photos, regions and phrases.
import type { Rect } from '../../../shared/contract/query.ts';
import type { Likeness } from '../likeness.ts';
import { byDistance, type Neighbour } from '../nearest.ts';
import { atLarge } from '../strength.ts';
import { type Groups, sumOf } from './groups.ts';
import type { Ranking } from './space.ts';

/** Each positive offers at least this many photos. */
const POOL = 500;
/** The match that stands for an example's leaders: the first is its own photo, and the next may be copies. */
const LEADER = 4;
const NEGATIVE_WEIGHT = 0.6;
/** How much of what a neutral explains of the scores is taken out of them. */
const NEUTRAL_DISCOUNT = 0.3;
/** Closeness past the leaders' levels off towards this. */
const CEILING = 1.5;

interface Opinion {
  /** For each photo: 0 when it is as far as the library at large, and 1 when it is as near as the leading matches. */
  closeness: number[];
  rects: (Rect | undefined)[];
}

async function opinionOf(
  likeness: Likeness,
  leaders: readonly Neighbour[],
  ids: readonly number[],
  sampled: number,
): Promise<Opinion> {
  const byId = new Map((await likeness.measure(ids)).map((match) => [match.id, match]));
  const matches = ids.map((id) => byId.get(id));
  const { typical } = atLarge(matches.slice(0, sampled).flatMap((match) => match?.distance ?? []));
  const leader = leaders[Math.min(LEADER, leaders.length - 1)]?.distance ?? 0;
  // In a library so small that its leaders are typical, a perfect match is the yardstick.
  const reach = (leader < typical ? typical - leader : typical) || 1;
  const closeness = matches.map((match) => {
    const share = match ? (typical - match.distance) / reach : 0;
    return share <= 1 ? share : CEILING - (CEILING - 1) / share;
  });
  return { closeness, rects: matches.map((match) => match?.rect) };
}

const squareIfClose = (closeness: number) => Math.max(0, closeness) ** 2;

/** Being close to any positive counts, and to several counts more. Being far from one costs little. */
function liking(closenesses: number[]): number {
  return (
    Math.sqrt(sumOf(closenesses.map(squareIfClose)) / closenesses.length) + 0.1 * Math.min(0, Math.max(...closenesses))
  );
}

/** The slope of the scores on a neutral's closeness, over the library at large. */
function slope(scores: number[], closeness: number[], sampled: number): number {
  const mean = sumOf(closeness.slice(0, sampled)) / sampled;
  const offsets = closeness.slice(0, sampled).map((value) => value - mean);
  return (
    sumOf(offsets.map((offset, index) => offset * scores[index])) / sumOf(offsets.map((offset) => offset ** 2)) || 0
  );
}

export interface FusionRequest {
  likenesses: Groups<Likeness>;
  /** Photos that stand for the library at large. */
  sample: readonly number[];
  count: number;
  excluded: ReadonlySet<number>;
}

export async function fuse({
  likenesses,
  sample,
  count,
  excluded,
}: FusionRequest): Promise<Omit<Ranking, 'weighings'>> {
  const leaders = new Map<Likeness, Neighbour[]>();
  const candidates = new Set<number>();
  for (const likeness of [...likenesses.positive, ...likenesses.negative, ...likenesses.neutral]) {
    const isSought = likenesses.positive.includes(likeness);
    const nearest = await likeness.nearest(isSought ? Math.max(POOL, count) + excluded.size : LEADER + 1);
    leaders.set(likeness, nearest);
    for (const { id } of isSought ? nearest : []) if (!excluded.has(id)) candidates.add(id);
  }
  const ids = [...sample, ...[...candidates].filter((id) => !sample.includes(id))];
  const opinions = (group: readonly Likeness[]) =>
    Promise.all(group.map((likeness) => opinionOf(likeness, leaders.get(likeness) ?? [], ids, sample.length)));
  const [positive, negative, neutral] = await Promise.all(
    [likenesses.positive, likenesses.negative, likenesses.neutral].map(opinions),
  );

  const liked = ids.map((_, index) => liking(positive.map(({ closeness }) => closeness[index])));
  const slopes = neutral.map(({ closeness }) => Math.min(1, Math.max(0, slope(liked, closeness, sample.length))));
  const matches = ids.map((id, index): Neighbour => {
    const shared =
      sumOf(neutral.map(({ closeness }, which) => slopes[which] * closeness[index])) / (neutral.length || 1);
    const disliked = Math.max(0, ...negative.map(({ closeness }) => squareIfClose(closeness[index])));
    const score = liked[index] - NEUTRAL_DISCOUNT * shared - NEGATIVE_WEIGHT * disliked;
    const outlined = positive
      .filter(({ rects }) => rects[index])
      .sort((a, b) => b.closeness[index] - a.closeness[index]);
    return { id, distance: Math.max(0, 1 - score / CEILING), rect: outlined[0]?.rects[index] };
  });
  return {
    nearest: matches
      .filter(({ id }) => candidates.has(id))
      .sort(byDistance)
      .slice(0, count),
    background: matches.slice(0, sample.length).map(({ distance }) => distance),
  };
}
