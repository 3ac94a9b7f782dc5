import type { Results } from '../../../shared/contract/query.ts';
import type { spatialCalls } from '../../../shared/contract/spatial.ts';
import type { Neighbour } from '../../search/nearest.ts';
import type { Scope } from '../../search/scope.ts';
import { searchLayout } from '../../search/spatial/delta/layout.ts';
import {
  patternPlacements,
  pickNodes,
  searchPlacements,
  subimagePlacements,
} from '../../search/spatial/delta/placements.ts';
import type { TreeStore } from '../../search/spatial/delta/store.ts';
import { select, shares } from '../../search/spatial/selection.ts';
import { BACKGROUND_SIZE, grade } from '../../search/strength.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import type { Picture } from '../pictures.ts';
import { matchRegion, type RegionQuery } from './regions.ts';
import { treesOf } from './stores.ts';

type Answer = Omit<Results, 'ms'>;

async function timed<Value>(search: () => Promise<Value>): Promise<Value & { ms: number }> {
  const start = performance.now();
  return { ...(await search()), ms: performance.now() - start };
}

const ownId = ({ photoId }: Picture) => (photoId === undefined ? [] : [photoId]);

function answerFromTrees(
  store: TreeStore,
  rank: (ids: Int32Array, count: number, sample: boolean) => Neighbour[],
  scope: Scope,
  except: number[],
  top: number,
): Answer {
  const sample = Int32Array.from(store.rows.slots.sample(BACKGROUND_SIZE));
  const background = rank(sample, sample.length, true).map(({ distance }) => distance);
  return { ...grade(rank(store.rows.within(scope, except), top, false), background), features: 'classic', notes: [] };
}

export function spatialHandlers(context: EngineContext): HandlersOf<typeof spatialCalls> {
  async function answerFromMosaics(query: RegionQuery, top: number): Promise<Answer> {
    const { nearest, background, features, notes } = await matchRegion(context, query);
    return { ...grade(await nearest(top), background), features, notes };
  }

  return {
    'search.layout': ({ query, filter, top, exhaustive }) =>
      timed(async () => {
        const picture = context.pictures.resolve(query.source);
        const { store, tree } = await treesOf(context, picture, query.preset);
        const delta = query.delta ?? store.preset.delta;
        const rank = (ids: Int32Array, count: number, sample: boolean) =>
          searchLayout(
            store,
            { tree, delta, count, exhaustive: exhaustive || sample, radius: sample ? undefined : query.radius },
            ids,
          );
        return answerFromTrees(store, rank, context.scopeOf(filter), ownId(picture), top);
      }),

    'search.pattern': ({ query, filter, top }) =>
      timed(async () => {
        const picture = context.pictures.resolve(query.source);
        const selection = select(picture, query.region);
        const except = [
          ...ownId(picture),
          ...[query.like, query.unlike, query.neutral].flat().map(({ photoId }) => photoId),
        ];
        const quadrantWeights = shares(selection.parts);
        if (!query.preset) {
          const mode = query.anywhere ? 'anywhere' : 'inPlace';
          return {
            ...(await answerFromMosaics(
              { picture, selection, mode, scope: context.scopeOf(filter), except, features: query.features },
              top,
            )),
            quadrantWeights,
          };
        }
        const { store, tree } = await treesOf(context, picture, query.preset);
        const placements = patternPlacements(store, tree, pickNodes(store.preset, selection.parts), query.anywhere);
        const rank = (ids: Int32Array, count: number) =>
          searchPlacements(store, placements, query.delta ?? store.preset.delta, ids, count);
        return { ...answerFromTrees(store, rank, context.scopeOf(filter), except, top), quadrantWeights };
      }),

    'search.subimage': ({ query, filter, top }) =>
      timed(async () => {
        const picture = context.pictures.resolve(query.source);
        const selection = select(picture);
        const except = ownId(picture);
        if (!query.preset)
          return answerFromMosaics(
            { picture, selection, mode: 'subimage', scope: context.scopeOf(filter), except, features: query.features },
            top,
          );
        const { store, tree } = await treesOf(context, picture, query.preset);
        const placements = subimagePlacements(store, tree);
        const rank = (ids: Int32Array, count: number) =>
          searchPlacements(store, placements, query.delta ?? store.preset.delta, ids, count);
        return answerFromTrees(store, rank, context.scopeOf(filter), except, top);
      }),
  };
}
