import type { CheckedInput } from '../../../shared/contract/index.ts';
import type { Source } from '../../../shared/contract/query.ts';
import { DEFAULT_SUBJECT, type Example, type Metric, type similarCalls } from '../../../shared/contract/similar.ts';
import type { Groups } from '../../compute/groups.ts';
import { MIN_GROUP_SIZE } from '../../compute/rangeWeights.ts';
import { grade } from '../../compute/strength.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { scopeForLook } from '../regions/index.ts';
import { storesOf } from '../storeCache.ts';
import { qualityWeights } from './algorithm/ranking/qualityWeights.ts';
import type { Ranking } from './algorithm/ranking/space.ts';
import { isWholePhoto, rankMixed, wholePhotosOf } from './mixed.ts';
import { type Plan, planFor } from './plan.ts';
import { type Query, readGroups } from './trays.ts';
import { rankByWholePhotos } from './wholePhotos.ts';

/** Says which groups the metric takes no notice of. */
function ignoredGroupNotes(metric: Metric, { negative, neutral }: Groups<Source>): string[] {
  if (metric === 'imagegrouper' && neutral.length > 0) return ['The ImageGrouper metric ignores “Not sure”.'];
  if (metric !== 'paper') return [];
  return Object.entries({ 'Less like': negative, 'Not sure': neutral })
    .filter(([, group]) => group.length > 0 && group.length < MIN_GROUP_SIZE)
    .map(([name]) => `“${name}” is too small to count: the paper’s metric needs two photos to find a range.`);
}

const ownPhoto = (example: Example) =>
  'source' in example && 'photoId' in example.source ? example.source.photoId : [];

function weightsOf({ parts, unused }: Plan, { spaceWeights }: Ranking, query: Query) {
  const weighted = parts.map(({ schema, share }, space) => ({ schema, share, weights: spaceWeights[space] }));
  return qualityWeights([...weighted, ...unused.map((schema) => ({ schema, share: 0 }))], query.off);
}

async function searchByExamples(context: EngineContext, { query, filter, top }: CheckedInput<'search.examples'>) {
  const start = performance.now();
  const filtered = context.scopeOf(filter);
  const { groups, notes } = readGroups(context, query, filtered);
  const scope = await scopeForLook(context, query.off.includes('saturation') ? [] : groups.positive, filtered);
  const examples = [...groups.positive, ...groups.negative, ...groups.neutral];
  const plan = examples.some(isWholePhoto) ? await planFor(context, query, scope) : undefined;
  const limits = { scope, count: top, excluded: new Set(examples.flatMap(ownPhoto)) };
  const sources = wholePhotosOf(groups);

  const ranking =
    plan && examples.every(isWholePhoto)
      ? {
          features: plan.features,
          notes: [],
          ...(await rankByWholePhotos({ context, query, plan, sources }, limits)),
        }
      : await rankMixed(context, query, plan, groups, limits);

  const { matches, good } = grade(ranking.nearest, ranking.background, ranking.divider);
  return {
    matches,
    good,
    features: ranking.features,
    subject: query.subject ?? DEFAULT_SUBJECT,
    weights: plan && sources.positive.length > 0 ? weightsOf(plan, ranking, query) : [],
    notes: [...notes, ...(plan?.notes ?? []), ...ignoredGroupNotes(query.metric, sources), ...ranking.notes],
    ms: performance.now() - start,
  };
}

export function similarHandlers(context: EngineContext): HandlersOf<typeof similarCalls> {
  return { 'search.examples': (input) => storesOf(context).search(() => searchByExamples(context, input)) };
}
