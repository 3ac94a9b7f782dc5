import { WHOLE } from '../../../shared/regions.ts';
import type { EngineContext } from '../context.ts';
import { noFeedback } from './algorithm/feedback.ts';
import { withinMargins } from './algorithm/margins.ts';
import { type Pattern, patternOf } from './algorithm/pattern.ts';
import { answerInMosaics } from './matcher.ts';
import type { Answer, RegionRequest } from './request.ts';
import { SAME_PICTURE } from './tiers.ts';

/** Only the photos that do contain the selection are good matches. */
async function containing(context: EngineContext, request: RegionRequest, pattern: Pattern): Promise<Answer> {
  const answer = await answerInMosaics(context, request, 'subimage', noFeedback(pattern));
  const good = answer.matches.filter(({ distance }) => distance < SAME_PICTURE).length;
  const matches = answer.matches.map((match, rank) => ({
    ...match,
    strength: rank < good ? Math.max(0.5, match.strength) : match.strength / 2,
  }));
  return { ...answer, matches, good };
}

/** A picture that no photo contains may be a screenshot, so it is sought again without its margins. */
export async function subimageInMosaics(
  context: EngineContext,
  request: RegionRequest,
  pattern: Pattern,
): Promise<Answer> {
  const whole = await containing(context, request, pattern);
  if (whole.good > 0 || whole.matches.length === 0) return whole;
  const { picture } = request;
  const rect = withinMargins(await context.workers.run('readRegion', { thumbnail: picture.thumbnail, rect: WHOLE }));
  const inner = rect && (await containing(context, request, patternOf(picture, { rect })));
  if (inner?.good) return inner;
  return { ...whole, notes: ['No photo was found to contain this picture. These have areas like it.', ...whole.notes] };
}
