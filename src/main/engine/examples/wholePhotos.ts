import type { Metric } from '../../../shared/contract/examples.ts';
import type { Source } from '../../../shared/contract/query.ts';
import type { Layout } from '../../features/layout.ts';
import { rankAutomatically } from '../../search/groups/auto.ts';
import { type Groups, mapGroups } from '../../search/groups/groups.ts';
import { rankByImageGrouper } from '../../search/groups/imageGrouper.ts';
import { rankByPaper } from '../../search/groups/paper.ts';
import type { Ranker, Ranking, Request, Space } from '../../search/groups/space.ts';
import type { Neighbour } from '../../search/nearest.ts';
import type { EngineContext } from '../context.ts';
import { type Plan, planByLook } from './plan.ts';
import { storeOf, subjectLayout } from './stores.ts';
import type { Query } from './trays.ts';

const RANKERS: Record<Metric, Ranker> = {
  auto: rankAutomatically,
  paper: rankByPaper,
  imagegrouper: rankByImageGrouper,
};

export type Reach = Pick<Request, 'scope' | 'count' | 'excluded'>;

async function spaceOf(context: EngineContext, layout: Layout, share: number, sources: Groups<Source>): Promise<Space> {
  const store = storeOf(context, layout);
  const { positive, negative, neutral } = mapGroups(
    sources,
    (source) =>
      ('photoId' in source && store.row(source.photoId)?.slice()) ||
      context.descriptors.of(context.pictures.resolve(source), layout.kind),
  );
  const groups = await Promise.all([positive, negative, neutral].map((group) => Promise.all(group)));
  return { layout, store, share, examples: { positive: groups[0], negative: groups[1], neutral: groups[2] } };
}

/**
 * Gives each photo that the model has yet to see the place that it has among all photos by look. It takes the
 * distance of the photo that it displaces, so that no distance by look is ever compared with one by subject.
 */
function withWaiting(learned: Neighbour[], byLook: Neighbour[], isWaiting: (id: number) => boolean): Neighbour[] {
  const known = learned.filter(({ id }) => !isWaiting(id));
  const merged: Neighbour[] = [];
  let next = 0;
  for (const { id } of byLook) {
    if (isWaiting(id)) merged.push({ id, distance: (known[next] ?? known.at(-1))?.distance ?? 0 });
    else if (next < known.length) merged.push(known[next++]);
  }
  return merged;
}

/** Returns a function that ranks photos by whole-photo examples. */
export async function wholePhotoRanker(
  context: EngineContext,
  query: Query,
  plan: Plan,
  sources: Groups<Source>,
): Promise<(reach: Reach) => Ranking> {
  const used = plan.layouts.filter(({ share }) => share > 0);
  const spaces = await Promise.all(used.map(({ layout, share }) => spaceOf(context, layout, share, sources)));
  const rank = ({ scope, count, excluded }: Reach) =>
    RANKERS[query.metric]({ spaces, off: query.off, scope, count, excluded });
  if (plan.waiting === 0) return rank;

  const anyLook = used.length > 1 ? query : { ...query, off: [] };
  const rankByLook = await wholePhotoRanker(context, anyLook, planByLook(anyLook), sources);
  const subjects = storeOf(context, subjectLayout);
  return (reach) => {
    const ranking = rank(reach);
    return { ...ranking, nearest: withWaiting(ranking.nearest, rankByLook(reach).nearest, (id) => !subjects.has(id)) };
  };
}
