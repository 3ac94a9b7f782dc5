import { TesseraError } from '../../../shared/errors.ts';
import { counted } from '../../../shared/plural.ts';
import type { EngineContext } from '../context.ts';
import type { RegionMatch } from './algorithm/pattern.ts';
import { type MeaningRequest, matchMeaning } from './meaning.ts';
import type { RegionRequest } from './request.ts';
import { mosaicsOf } from './stores.ts';
import { rankAll, SAME_COLOURS, tierFrom } from './tiers.ts';

/** Up to this share of the photos may wait for the model, so that a few new ones do not change every search. */
const MAX_WAITING = 0.05;

export interface Subjects {
  /** Absent where the model takes no part. */
  model?: {
    background: number[];
    nearest(count: number): RegionMatch[];
    measure(ids: readonly number[]): RegionMatch[];
    isWaiting(id: number): boolean;
  };
  notes: string[];
}

/** The part that the learned model takes in a search by region. */
export async function subjectsOf(
  context: EngineContext,
  { scope, except, features }: RegionRequest,
  query: MeaningRequest,
): Promise<Subjects> {
  if (features && features !== 'learned') return { notes: [] };
  const meaning = await matchMeaning(context, query);
  if (!meaning) {
    if (!features) return { notes: [] };
    throw new TesseraError('model-missing', 'No photo has learned features yet. Install the model, and let it index.');
  }
  const { slots } = meaning.rows;
  const photos = (await mosaicsOf(context)).rows.within(scope, except).length;
  const waiting = photos - meaning.rows.within(scope, except).length;
  const note = `Subjects are still being learnt, with ${counted(waiting, 'photo')} to go.`;
  if (!features && waiting > MAX_WAITING * photos)
    return { notes: [`${note} Until then, this search compares colours.`] };
  const { rescale, background } = tierFrom(SAME_COLOURS, rankAll(meaning.rank, slots));
  return {
    model: {
      background,
      nearest: (count) => rescale(meaning.rank(meaning.rows.within(scope, except), count)),
      measure: (ids) => rescale(rankAll(meaning.rank, slots, ids)),
      isWaiting: (id) => !slots.has(id),
    },
    notes: waiting > 0 ? [`${note} Those are compared by colour.`] : [],
  };
}
