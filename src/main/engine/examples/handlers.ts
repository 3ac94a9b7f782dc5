import { DEFAULT_SUBJECT, type Example, type exampleCalls, type Metric } from '../../../shared/contract/examples.ts';
import type { Source } from '../../../shared/contract/query.ts';
import type { Groups } from '../../search/groups/groups.ts';
import { qualityWeights } from '../../search/groups/qualityWeights.ts';
import { SMALLEST_GROUP } from '../../search/groups/rangeWeights.ts';
import type { Ranking } from '../../search/groups/space.ts';
import { grade } from '../../search/strength.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { isWholePhoto, rankMixed, wholePhotosOf } from './mixed.ts';
import { type Plan, planFor } from './plan.ts';
import { type Query, readTrays } from './trays.ts';
import { rankByWholePhotos } from './wholePhotos.ts';

/** Says which groups the metric takes no notice of. */
function idleGroups(metric: Metric, { negative, neutral }: Groups<Source>): string[] {
  if (metric === 'imagegrouper' && neutral.length > 0) return ['The ImageGrouper metric ignores “Not sure”.'];
  if (metric !== 'paper') return [];
  return Object.entries({ 'Less like': negative, 'Not sure': neutral })
    .filter(([, group]) => group.length > 0 && group.length < SMALLEST_GROUP)
    .map(([name]) => `“${name}” is too small to count: the paper’s metric needs two photos to find a range.`);
}

const ownPhoto = (example: Example) =>
  'source' in example && 'photoId' in example.source ? example.source.photoId : [];

function weightsOf({ parts, unused }: Plan, { weighings }: Ranking, query: Query) {
  const weighed = parts.map(({ layout, share }, space) => ({ layout, share, weighing: weighings[space] }));
  return qualityWeights([...weighed, ...unused.map((layout) => ({ layout, share: 0 }))], query.off);
}

export function exampleHandlers(context: EngineContext): HandlersOf<typeof exampleCalls> {
  return {
    async 'search.examples'({ query, filter, top }) {
      const start = performance.now();
      const scope = context.scopeOf(filter);
      const { groups, notes } = readTrays(context, query, scope);
      const examples = [...groups.positive, ...groups.negative, ...groups.neutral];
      const plan = examples.some(isWholePhoto) ? await planFor(context, query, scope) : undefined;
      const reach = { scope, count: top, excluded: new Set(examples.flatMap(ownPhoto)) };
      const sources = wholePhotosOf(groups);

      const ranking =
        plan && examples.every(isWholePhoto)
          ? {
              features: plan.features,
              notes: [],
              ...(await rankByWholePhotos({ context, query, plan, sources }, reach)),
            }
          : await rankMixed(context, query, plan, groups, reach);

      const { matches, strong } = grade(ranking.nearest, ranking.background);
      return {
        matches,
        strong,
        features: ranking.features,
        subject: query.subject ?? DEFAULT_SUBJECT,
        weights: plan && sources.positive.length > 0 ? weightsOf(plan, ranking, query) : [],
        notes: [...notes, ...(plan?.notes ?? []), ...idleGroups(query.metric, sources), ...ranking.notes],
        ms: performance.now() - start,
      };
    },
  };
}
