// Regions by meaning: where other photos show the same kind of thing as a selection.

import type { Rect } from '../../../shared/contract/query.ts';
import { WHOLE } from '../../../shared/regions.ts';
import { GRID } from '../../compute/embedding/segments.ts';
import type { Picture } from '../../indexing/pictures.ts';
import { isInstalled } from '../../models/catalogue.ts';
import type { EngineContext } from '../context.ts';
import { storesOf } from '../storeCache.ts';
import { expandQuery } from './algorithm/meaning/expansion.ts';
import { applyRocchio, outlineTarget, prototypesOf } from './algorithm/meaning/prototypes.ts';
import { withCloseUp } from './algorithm/meaning/selection.ts';
import { MeaningStore } from './algorithm/meaning/store.ts';
import { type Pattern, type RegionRanker, weightMap } from './algorithm/pattern.ts';
import { closeUpToken } from './closeUp.ts';

const KIND = 'regions';

export interface MeaningRequest
  extends Partial<Record<'like' | 'unlike' | 'neutral', { photoId: number; rect: Rect }[]>> {
  picture: Picture;
  pattern: Pattern;
  anywhere: boolean;
  /** In position, but not the pattern's own. */
  at?: Rect;
  /** Whether the model also looks at the selection close up. A query of many parts would wait for each. */
  closely?: boolean;
}

export interface MeaningMatcher {
  /** Holds the photos that the model has seen so far. Only those may be ranked. */
  rows: MeaningStore['rows'];
  /** Distances run from 0, through about 0.3 for the same kind of thing, to about 0.45 for an unrelated photo. */
  rank: RegionRanker;
  /** The token by which matches are outlined. */
  target: Float32Array;
}

/** Gives nothing where the model is not installed, or has not seen any photo yet. */
export async function matchMeaning(
  context: EngineContext,
  request: MeaningRequest,
): Promise<MeaningMatcher | undefined> {
  if (!isInstalled(context.libraryPaths.models, 'subject') || !context.descriptors.exists(KIND)) return undefined;
  const { picture, pattern, anywhere } = request;
  const descriptor = await context.descriptors.of(picture, KIND);
  const [closeUp, store] = await Promise.all([
    anywhere && request.closely ? closeUpToken(context, picture, pattern) : undefined,
    storesOf(context).get({ kind: KIND, create: () => new MeaningStore() }),
  ]);
  // Copies, since expanding the query may grow the store's memory, which empties its rows' views.
  const [like, unlike, neutral] = [request.like, request.unlike, request.neutral].map((judgements = []) =>
    judgements
      .filter(({ photoId }) => store.rows.slots.has(photoId))
      .map(({ photoId, rect }) => ({ descriptor: store.rows.row(photoId).slice(), rect })),
  );
  const pooled = prototypesOf(descriptor, pattern.parts);
  const own = closeUp ? withCloseUp(pooled, closeUp) : pooled;
  // The whole library teaches, whatever the filter, so that a filter only narrows the results.
  const judged = [picture, ...(request.like ?? []), ...(request.unlike ?? []), ...(request.neutral ?? [])];
  const others = () =>
    store.rows.within(
      context.scopeOf({}),
      judged.flatMap(({ photoId }) => photoId ?? []),
    );
  const prototypes = applyRocchio(anywhere ? expandQuery(store, own, others()) : own, { like, unlike, neutral });
  const target = outlineTarget(prototypes, descriptor, pattern.parts);
  const { at } = request;
  const patches = at && weightMap([{ rect: at, weight: 1 }], WHOLE, GRID);
  const placed = patches ? prototypes.map((prototype) => ({ ...prototype, patches })) : prototypes;
  const query = { prototypes: placed, target, bounds: anywhere ? undefined : (at ?? pattern.bounds) };
  return { rows: store.rows, target, rank: (ids, count) => store.rank(query, ids, count) };
}
