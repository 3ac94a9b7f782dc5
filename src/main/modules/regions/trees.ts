// The searches that the Δ-distance answers.
import type { CheckedInput } from '../../../shared/contract/index.ts';
import type { DeltaName, PresetName } from '../../../shared/contract/regions.ts';
import { WHOLE } from '../../../shared/regions.ts';
import type { Neighbour } from '../../compute/nearest.ts';
import { BACKGROUND_SIZE, dividerByLook, grade } from '../../compute/strength.ts';
import type { EngineContext } from '../context.ts';
import { layoutTerms, searchLayout } from './algorithm/delta/layout.ts';
import { patternPlacements, searchPlacements, subimagePlacements } from './algorithm/delta/placements.ts';
import type { TreeStore } from './algorithm/delta/store.ts';
import type { RelevanceFeedback } from './algorithm/feedback.ts';
import type { RegionRanker } from './algorithm/pattern.ts';
import type { Answer, RegionRequest } from './request.ts';
import { treesOf } from './stores.ts';
import { rankAll } from './tiers.ts';

type Method = { preset?: PresetName; delta?: DeltaName };

function answer(nearest: Neighbour[], { rows }: TreeStore, rank: RegionRanker): Answer {
  const background = rankAll(rank, rows.slots, rows.slots.sample(BACKGROUND_SIZE)).map(({ distance }) => distance);
  return { ...grade(nearest, background, dividerByLook(nearest, background)), features: 'classic', notes: [] };
}

function answerBy(rank: RegionRanker, store: TreeStore, { scope, except, top }: RegionRequest): Answer {
  return answer(rank(store.rows.within(scope, except), top), store, rank);
}

async function open(context: EngineContext, request: RegionRequest, method: Method) {
  const { store, tree } = await treesOf(context, request.picture, method.preset);
  return { store, tree, delta: method.delta ?? store.preset.delta };
}

export async function layoutInTrees(
  context: EngineContext,
  request: RegionRequest,
  { query, exhaustive }: CheckedInput<'search.layout'>,
): Promise<Answer> {
  const { store, tree, delta } = await open(context, request, query);
  const accepts = (id: number) => request.scope.allowed[id] === 1 && id !== request.picture.photoId;
  const nearest = searchLayout(store, { tree, delta, count: request.top, radius: query.radius, exhaustive, accepts });
  const whole = [{ rect: WHOLE, terms: layoutTerms(store.preset, tree) }];
  return answer(nearest, store, (ids, count) => searchPlacements(store, whole, delta, ids, count));
}

export async function patternInTrees(
  context: EngineContext,
  request: RegionRequest,
  query: Method & { anywhere: boolean },
  feedback: RelevanceFeedback,
): Promise<Answer> {
  const { store, tree, delta } = await open(context, request, query);
  const placements = patternPlacements(store, tree, feedback.pattern.parts, query.anywhere);
  const rank: RegionRanker = (ids, count) =>
    feedback.rerank(searchPlacements(store, placements, delta, ids, Math.max(count, feedback.pool))).slice(0, count);
  return answerBy(rank, store, request);
}

export async function subimageInTrees(context: EngineContext, request: RegionRequest, method: Method): Promise<Answer> {
  const { store, tree, delta } = await open(context, request, method);
  const placements = subimagePlacements(store, tree);
  const rank: RegionRanker = (ids, count) => searchPlacements(store, placements, delta, ids, count);
  return answerBy(rank, store, request);
}
