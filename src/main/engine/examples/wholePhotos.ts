import type { Metric } from '../../../shared/contract/examples.ts';
import type { Source } from '../../../shared/contract/query.ts';
import { rankAutomatically } from '../../search/groups/auto.ts';
import { type Groups, mapGroups } from '../../search/groups/groups.ts';
import { rankByImageGrouper } from '../../search/groups/imageGrouper.ts';
import { rankByPaper } from '../../search/groups/paper.ts';
import type { Ranker, Ranking, Request, Space } from '../../search/groups/space.ts';
import type { Neighbour } from '../../search/nearest.ts';
import type { EngineContext } from '../context.ts';
import { type Plan, planByLook, withSomeLook } from './plan.ts';
import type { Query } from './trays.ts';

const RANKERS: Record<Metric, Ranker> = {
  auto: rankAutomatically,
  paper: rankByPaper,
  imagegrouper: rankByImageGrouper,
};

export type Reach = Pick<Request, 'scope' | 'count' | 'excluded'>;

type Described = Uint8Array | Promise<Uint8Array>;

/** It waits only if an example is not in the store. */
function spaceOf(
  context: EngineContext,
  { layout, share, store }: Plan['parts'][number],
  sources: Groups<Source>,
): Space | Promise<Space> {
  let isReady = true;
  const examples = mapGroups(sources, (source): Described => {
    const row = 'photoId' in source ? store.row(source.photoId) : undefined;
    if (row) return row.slice();
    isReady = false;
    return context.descriptors.of(context.pictures.resolve(source), layout.kind);
  });
  if (isReady) return { layout, store, share, examples: examples as Groups<Uint8Array> };
  return Promise.all([examples.positive, examples.negative, examples.neutral].map((group) => Promise.all(group))).then(
    ([positive, negative, neutral]) => ({ layout, store, share, examples: { positive, negative, neutral } }),
  );
}

/**
 * Gives each photo that the model has yet to see the place that it has among all photos by look. It takes the
 * distance of the photo that it displaces, so that no distance by look is ever compared with one by subject.
 */
function withWaiting(known: Neighbour[], byLook: Neighbour[], isWaiting: (id: number) => boolean): Neighbour[] {
  const merged: Neighbour[] = [];
  let next = 0;
  for (const { id } of byLook) {
    if (isWaiting(id)) merged.push({ id, distance: (known[next] ?? known.at(-1))?.distance ?? 0 });
    else if (next < known.length) merged.push(known[next++]);
  }
  return merged;
}

export interface WholePhotoSearch {
  context: EngineContext;
  query: Query;
  plan: Plan;
  sources: Groups<Source>;
}

export async function rankByWholePhotos(search: WholePhotoSearch, { scope, count, excluded }: Reach): Promise<Ranking> {
  const { context, query, plan, sources } = search;
  const spaces = await Promise.all(plan.parts.map((part) => spaceOf(context, part, sources)));
  const ranking = RANKERS[query.metric]({ spaces, off: query.off, scope, count, excluded });
  const { seen } = plan;
  if (!seen) return ranking;

  const anyLook = withSomeLook(query);
  const byLook = await rankByWholePhotos(
    { context, sources, query: anyLook, plan: await planByLook(context, anyLook, scope) },
    { scope, count, excluded },
  );
  return { ...ranking, nearest: withWaiting(ranking.nearest, byLook.nearest, (id) => !seen.has(id)) };
}
