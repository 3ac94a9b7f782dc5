// Where the good matches of a search by whole photos end. `npm run quality -- FOLDER divider` measures these settings.
import type { Metric } from '../../../../../shared/contract/similar.ts';
import { dividerAbove, dividerByLook, relativeDivider } from '../../../../compute/strength.ts';
import { valuesOf } from '../features/schema.ts';
import { cosinesWith, isBySubject, type Ranking, type RankRequest } from './space.ts';

/** Unless a leading match has this cosine with a positive, the library lacks the subject. Several have more chances. */
const MIN_COSINE = { one: 0.4, several: 0.5 };
/** The divider depends on this many matches, however few are wanted. */
export const LEADING_MATCHES = 20;
/** Matches stay good while they have this cosine with a positive, even in a library where most photos do. */
const SURE_COSINE = 0.6;
const MAX_COMPARED_POSITIVES = 32;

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

export function dividerOf(request: RankRequest, metric: Metric, { nearest, background, divider }: Ranking): number {
  const { positive, negative } = request.spaces[0].examples;
  // The classifier's scores spread further with more positives, and further still with negatives.
  const isClassified = metric === 'auto' && positive.length + negative.length > 1;
  const forNegatives = negative.length > 0 ? 0.15 : 0;
  if (!isBySubject(request)) {
    const margin = isClassified ? (positive.length < 4 ? 0.25 : 0.35) + forNegatives : undefined;
    return dividerByLook(nearest, background, margin);
  }

  const margins = isClassified ? { margin: 0.2 + forNegatives, share: 0.5 } : { margin: 0.15, share: 0.45 };
  const relative = divider ?? relativeDivider(nearest, background, margins);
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
