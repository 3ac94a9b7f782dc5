import type { CheckedInput } from '../../../shared/contract/index.ts';
import type { Rect } from '../../../shared/contract/query.ts';
import type { PresetName } from '../../../shared/contract/regions.ts';
import { area, intersection, WHOLE } from '../../../shared/regions.ts';
import type { Picture } from '../../indexing/pictures.ts';
import { momentsWithKey } from '../../library/moments.ts';
import type { EngineContext } from '../context.ts';
import {
  type DescribeArea,
  type JudgedArea,
  learnFeedback,
  noFeedback,
  type RelevanceFeedback,
} from './algorithm/feedback.ts';
import { describeCells } from './algorithm/mosaic/mosaic.ts';
import type { Pattern } from './algorithm/pattern.ts';
import { MOSAIC } from './describers.ts';
import { mosaicsOf, treesOf } from './stores.ts';

export type Judgements = Record<'like' | 'unlike' | 'neutral', JudgedArea[]>;

/** A video's frame is judged as the moment that it is. One whose video has gone is left out. */
export function judgementsOf({ db }: EngineContext, query: CheckedInput<'search.pattern'>['query']): Judgements {
  const withIds = (areas: typeof query.like) =>
    areas.flatMap((area) =>
      'photoId' in area ? area : momentsWithKey(db, area.outsideId).map((photoId) => ({ photoId, rect: area.rect })),
    );
  return { like: withIds(query.like), unlike: withIds(query.unlike), neutral: withIds(query.neutral) };
}

/** Enough to tell how each feature spreads. */
const SAMPLE = 64;
/** Without feedback, more parts than this fix a pattern's look by themselves. */
const MAX_PARTS = 8;

async function withColours(context: EngineContext, picture: Picture, describe: DescribeArea): Promise<DescribeArea> {
  const own = await context.descriptors.of(picture, MOSAIC);
  const { rows } = await mosaicsOf(context);
  return (rect, photoId) => {
    const mosaic = photoId !== undefined && rows.slots.has(photoId) ? rows.row(photoId) : own;
    return describe(rect, photoId).concat(describeCells(mosaic, rect));
  };
}

/**
 * What the judged results say about a pattern, by the preset's descriptor or else the default ones. The default matcher's
 * results are re-ranked even without any: cell by cell, a flat area is nearer to a bus than another bus is.
 */
export async function feedbackOf(
  context: EngineContext,
  query: Judgements & { preset?: PresetName },
  picture: Picture,
  pattern: Pattern,
): Promise<RelevanceFeedback> {
  const hasJudgements = query.like.length + query.unlike.length + query.neutral.length > 0;
  if (!hasJudgements && (query.preset || pattern.parts.length > MAX_PARTS)) return noFeedback(pattern);
  const { store, tree } = await treesOf(context, picture, query.preset);
  const { slots } = store.rows;
  // A photo that has left the library since it was ranked reads as the query's picture.
  const fromTrees = (rect: Rect, photoId?: number) =>
    store.describeArea(photoId !== undefined && slots.has(photoId) ? store.rows.row(photoId) : tree, rect);
  const describe = query.preset ? fromTrees : await withColours(context, picture, fromTrees);

  const [positive, negative, neutral] = [query.like, query.unlike, query.neutral].map((judgements) =>
    judgements
      .map(({ photoId, rect }) => ({ photoId, rect: intersection(rect, WHOLE) }))
      .filter(({ photoId, rect }) => slots.has(photoId) && area(rect) > 0),
  );
  if (slots.count === 0) return noFeedback(pattern);
  return learnFeedback({ positive, negative, neutral }, pattern, describe, slots.sample(SAMPLE), Boolean(query.preset));
}
