// The searches that the Δ-distance answers.
import type { CheckedInput } from '../../../shared/contract/index.ts';
import type { DeltaName, PresetName } from '../../../shared/contract/spatial.ts';
import type { Neighbour } from '../../search/nearest.ts';
import { searchLayout } from '../../search/spatial/delta/layout.ts';
import { patternPlacements, searchPlacements, subimagePlacements } from '../../search/spatial/delta/placements.ts';
import type { TreeStore } from '../../search/spatial/delta/store.ts';
import type { Lesson } from '../../search/spatial/marks.ts';
import { BACKGROUND_SIZE, grade } from '../../search/strength.ts';
import type { EngineContext } from '../context.ts';
import type { Answer, Request } from './request.ts';
import { treesOf } from './stores.ts';

type Rank = (ids: Int32Array, count: number) => Neighbour[];
type Method = { preset?: PresetName; delta?: DeltaName };

function answer({ rows }: TreeStore, { scope, except, top }: Request, rank: Rank, rankSample = rank): Answer {
  const sample = Int32Array.from(rows.slots.sample(BACKGROUND_SIZE));
  const background = rankSample(sample, sample.length).map(({ distance }) => distance);
  return { ...grade(rank(rows.within(scope, except), top), background), features: 'classic', notes: [] };
}

async function open(context: EngineContext, request: Request, method: Method) {
  const { store, tree } = await treesOf(context, request.picture, method.preset);
  return { store, tree, delta: method.delta ?? store.preset.delta };
}

export async function layoutInTrees(
  context: EngineContext,
  request: Request,
  { query, exhaustive }: CheckedInput<'search.layout'>,
): Promise<Answer> {
  const { store, tree, delta } = await open(context, request, query);
  return answer(
    store,
    request,
    (ids, count) => searchLayout(store, { tree, delta, count, exhaustive, radius: query.radius }, ids),
    (ids, count) => searchLayout(store, { tree, delta, count, exhaustive: true }, ids),
  );
}

export async function patternInTrees(
  context: EngineContext,
  request: Request,
  query: Method & { anywhere: boolean },
  lesson: Lesson,
): Promise<Answer> {
  const { store, tree, delta } = await open(context, request, query);
  const placements = patternPlacements(store, tree, lesson.selection.parts, query.anywhere);
  return answer(store, request, (ids, count) =>
    lesson.judge(searchPlacements(store, placements, delta, ids, Math.max(count, lesson.pool))).slice(0, count),
  );
}

export async function subimageInTrees(context: EngineContext, request: Request, method: Method): Promise<Answer> {
  const { store, tree, delta } = await open(context, request, method);
  const placements = subimagePlacements(store, tree);
  return answer(store, request, (ids, count) => searchPlacements(store, placements, delta, ids, count));
}
