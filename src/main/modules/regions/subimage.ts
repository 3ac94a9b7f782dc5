// Find the original: the photo that a crop or a screenshot came from.
import { WHOLE } from '../../../shared/regions.ts';
import { byDistance } from '../../compute/nearest.ts';
import type { Pixels } from '../../compute/pixels.ts';
import type { EngineContext } from '../context.ts';
import { noFeedback } from './algorithm/feedback.ts';
import { withinMargins } from './algorithm/margins.ts';
import { isGrey, patternGrid, QUERY_GRID_SIDE } from './algorithm/mosaic/fitter.ts';
import { slidingRanker } from './algorithm/mosaic/slide.ts';
import { smallCropPlan, subimagePlan, type WindowPlan } from './algorithm/mosaic/windows.ts';
import { type Pattern, patternOf, type RegionMatch } from './algorithm/pattern.ts';
import { CHECK_ROUND, confirm, confirmSmallCrop, MAX_CHECKS, MAX_SMALL_CROP_CHECKS } from './confirm.ts';
import { answerInMosaics } from './matcher.ts';
import type { Answer, RegionRequest } from './request.ts';
import { mosaicsOf } from './stores.ts';
import { SAME_PICTURE } from './tiers.ts';

const isOriginal = ({ distance }: { distance: number }) => distance < SAME_PICTURE;

/** Only the photos that do contain the selection are good matches. */
function graded(answer: Answer): Answer {
  const good = answer.matches.filter(isOriginal).length;
  const matches = answer.matches.map((match, rank) => ({
    ...match,
    strength: rank < good ? Math.max(0.5, match.strength) : match.strength / 2,
  }));
  return { ...answer, matches, good };
}

/** The originals that the usual search misses: of a crop that was made grey, of a small one, or of one that is both. */
async function harderOriginals(context: EngineContext, request: RegionRequest, pattern: Pattern, region: Pixels) {
  const store = await mosaicsOf(context);
  const aspect = request.picture.width / request.picture.height;
  const crop = (ignoresColour: boolean) => ({ region, pattern, aspect, ignoresColour, moves: true });
  // Only what the thumbnails confirm counts, so the mosaics' own distances are dropped.
  const shortlist = (ignoresColour: boolean, plan: WindowPlan, count: number) =>
    slidingRanker(
      store,
      { ...patternGrid(region, pattern, QUERY_GRID_SIDE), ignoresColour },
      plan,
    )(store.rows.within(request.scope, request.except), count).map((match) => ({ ...match, distance: 1 }));

  const grey = () =>
    confirm(context, { ...crop(true), round: CHECK_ROUND.subimage }, shortlist(true, subimagePlan(aspect), MAX_CHECKS));
  const small = (ignoresColour: boolean) => () =>
    confirmSmallCrop(
      context,
      crop(ignoresColour),
      shortlist(ignoresColour, smallCropPlan(aspect, 1, 150), MAX_SMALL_CROP_CHECKS),
    );
  for (const attempt of isGrey(region) ? [grey, small(true)] : [small(false)]) {
    const originals = (await attempt()).filter(isOriginal);
    if (originals.length > 0) return originals.sort(byDistance);
  }
  return [];
}

function withOriginals(answer: Answer, originals: RegionMatch[], top: number): Answer {
  const ids = new Set(originals.map(({ id }) => id));
  const first = originals.map((match) => ({ ...match, strength: 1 - match.distance / SAME_PICTURE / 2 }));
  const matches = [...first, ...answer.matches.filter(({ id }) => !ids.has(id))].slice(0, top);
  return { ...answer, matches, good: Math.min(top, first.length) };
}

/** A picture that no photo contains may be a screenshot, so it is sought again without its margins, and then harder. */
export async function subimageInMosaics(
  context: EngineContext,
  request: RegionRequest,
  pattern: Pattern,
): Promise<Answer> {
  const containing = async (sought: Pattern) =>
    graded(await answerInMosaics(context, request, 'subimage', noFeedback(sought)));
  const whole = await containing(pattern);
  if (whole.good > 0 || whole.matches.length === 0) return whole;
  const { picture } = request;
  const region = await context.workers.run('readRegion', { thumbnail: picture.thumbnail, rect: WHOLE });
  const rect = withinMargins(region);
  const inner = rect && (await containing(patternOf(picture, { rect })));
  if (inner?.good) return inner;
  const originals = await harderOriginals(context, request, pattern, region);
  if (originals.length > 0) return withOriginals(whole, originals, request.top);
  return { ...whole, notes: ['No photo was found to contain this picture. These have areas like it.', ...whole.notes] };
}
