import type { Source } from '../../../shared/contract/query.ts';
import type { Metric } from '../../../shared/contract/similar.ts';
import { type Groups, mapGroups } from '../../compute/groups.ts';
import type { Neighbour } from '../../compute/nearest.ts';
import type { EngineContext } from '../context.ts';
import { rankAutomatically } from './algorithm/ranking/auto.ts';
import { dividerOf, LEADING_MATCHES } from './algorithm/ranking/divider.ts';
import { rankByImageGrouper } from './algorithm/ranking/imageGrouper.ts';
import { rankByPaper } from './algorithm/ranking/paper.ts';
import type { Ranker, Ranking, RankRequest, Space } from './algorithm/ranking/space.ts';
import { classicPlan, type Plan, withClassicOn } from './plan.ts';
import type { Query } from './trays.ts';

const RANKERS: Record<Metric, Ranker> = {
  auto: rankAutomatically,
  paper: rankByPaper,
  imagegrouper: rankByImageGrouper,
};

export type RankLimits = Pick<RankRequest, 'scope' | 'count' | 'excluded'>;

type PendingDescriptor = Uint8Array | Promise<Uint8Array>;

/** It waits only if an example is not in the store. */
function spaceOf(
  context: EngineContext,
  { schema, share, store }: Plan['parts'][number],
  sources: Groups<Source>,
): Space | Promise<Space> {
  let isReady = true;
  const examples = mapGroups(sources, (source): PendingDescriptor => {
    const row = 'photoId' in source ? store.row(source.photoId) : undefined;
    if (row) return row.slice();
    isReady = false;
    return context.descriptors.of(context.pictures.resolve(source), schema.kind);
  });
  if (isReady) return { schema, store, share, examples: examples as Groups<Uint8Array> };
  return Promise.all([examples.positive, examples.negative, examples.neutral].map((group) => Promise.all(group))).then(
    ([positive, negative, neutral]) => ({ schema, store, share, examples: { positive, negative, neutral } }),
  );
}

/**
 * Inserts each photo without a learned vector at its rank by classic features. It takes the distance of the photo that
 * it displaces, so that distances from the two feature sets are never compared.
 */
function mergeUnembedded(
  learned: Neighbour[],
  classic: Neighbour[],
  isUnembedded: (id: number) => boolean,
): Neighbour[] {
  const merged: Neighbour[] = [];
  let next = 0;
  for (const { id } of classic) {
    if (isUnembedded(id)) merged.push({ id, distance: (learned[next] ?? learned.at(-1))?.distance ?? 0 });
    else if (next < learned.length) merged.push(learned[next++]);
  }
  return merged;
}

export interface WholePhotoSearch {
  context: EngineContext;
  query: Query;
  plan: Plan;
  sources: Groups<Source>;
}

export async function rankByWholePhotos(
  search: WholePhotoSearch,
  { scope, count, excluded }: RankLimits,
): Promise<Ranking> {
  const { context, query, plan, sources } = search;
  const spaces = await Promise.all(plan.parts.map((part) => spaceOf(context, part, sources)));
  const request = { spaces, off: query.off, scope, count: Math.max(count, LEADING_MATCHES), excluded };
  const ranked = RANKERS[query.metric](request);
  const ranking = {
    ...ranked,
    nearest: ranked.nearest.slice(0, count),
    divider: dividerOf(request, query.metric, ranked),
  };
  const { partialStore } = plan;
  if (!partialStore) return ranking;

  const classicQuery = withClassicOn(query);
  const classic = await rankByWholePhotos(
    { context, sources, query: classicQuery, plan: await classicPlan(context, classicQuery, scope) },
    { scope, count, excluded },
  );
  return { ...ranking, nearest: mergeUnembedded(ranking.nearest, classic.nearest, (id) => !partialStore.has(id)) };
}
