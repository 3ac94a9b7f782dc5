// Where the good matches of a search by whole photos end. `npm run quality -- FOLDER divider` measures these settings.
import type { Metric } from '../../../../../shared/contract/similar.ts';
import type { Neighbour } from '../../../../compute/nearest.ts';
import { backgroundStats, dividerAbove, type Margins, relativeDivider } from '../../../../compute/strength.ts';
import { valuesOf } from '../features/schema.ts';
import { cosinesWith, isBySubject, type Ranking, type RankRequest } from './space.ts';

/** Unless a leading match has this cosine with a positive, the library lacks the subject. Several have more chances. */
const MIN_COSINE = { one: 0.4, several: 0.5 };
/** The divider depends on this many matches, however few are wanted. */
export const LEADING_MATCHES = 20;
/** Matches stay good while they have this cosine with a positive, even in a library where most photos do. */
const SURE_COSINE = 0.6;
const MAX_COMPARED_POSITIVES = 32;
/** By look, matches that stand apart from all the rest are good too. In shares of the typical photo's distance. */
const GAP = { width: 0.15, before: 0.75 };

/** The classifier's scores spread further with more positives, and further still with negatives. */
function marginsOf(request: RankRequest, metric: Metric): Margins {
  const { positive, negative } = request.spaces[0].examples;
  const isClassified = metric === 'auto' && positive.length + negative.length > 1;
  const forNegatives = negative.length > 0 ? 0.15 : 0;
  if (isBySubject(request))
    return isClassified ? { margin: 0.2 + forNegatives, share: 0.5 } : { margin: 0.15, share: 0.45 };
  // Unrelated photos often look alike, so a look must be much closer to count.
  return { margin: isClassified ? (positive.length < 4 ? 0.25 : 0.35) + forNegatives : 0.4, share: 0.6 };
}

/** For each photo, its greatest cosine with any of an even sample of the positives. */
function bestCosines({ spaces: [space] }: RankRequest, ids: readonly number[]): Float32Array {
  const { positive } = space.examples;
  const step = Math.ceil(positive.length / MAX_COMPARED_POSITIVES);
  const best = new Float32Array(ids.length);
  for (let index = 0; index < positive.length; index += step) {
    const cosines = cosinesWith(space, valuesOf(space.schema, positive[index]), ids);
    for (let photo = 0; photo < ids.length; photo++) best[photo] = Math.max(best[photo], cosines[photo]);
  }
  return best;
}

/** The distance of the last match before a clear gap, where the gap starts well short of the typical photo; or 0. */
function beforeGap(nearest: readonly Neighbour[], background: ArrayLike<number>): number {
  const { typical } = backgroundStats(background);
  const isBeforeGap = ({ distance }: Neighbour, rank: number) =>
    distance <= GAP.before * typical && nearest[rank + 1]?.distance - distance >= GAP.width * typical;
  return nearest.findLast(isBeforeGap)?.distance ?? 0;
}

export function dividerOf(request: RankRequest, metric: Metric, { nearest, background, divider }: Ranking): number {
  const relative = divider ?? relativeDivider(nearest, background, marginsOf(request, metric));
  if (!isBySubject(request)) return Math.max(relative, beforeGap(nearest, background));

  const { positive, negative } = request.spaces[0].examples;
  const cosines = bestCosines(
    request,
    nearest.map(({ id }) => id),
  );
  const needed = positive.length > 1 ? MIN_COSINE.several : MIN_COSINE.one;
  if (!cosines.subarray(0, LEADING_MATCHES).some((cosine) => cosine >= needed)) return dividerAbove(nearest);
  // With negatives the user is parting photos of one subject.
  if (negative.length > 0) return relative;
  const firstUnsure = cosines.findIndex((cosine) => cosine < SURE_COSINE);
  const lastSure = firstUnsure < 0 ? nearest.at(-1) : nearest[firstUnsure - 1];
  return Math.max(relative, lastSure?.distance ?? 0);
}
