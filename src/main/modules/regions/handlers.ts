import type { CheckedInput } from '../../../shared/contract/index.ts';
import type { regionsCalls } from '../../../shared/contract/regions.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { storesOf } from '../storeCache.ts';
import { patternOf, shares } from './algorithm/pattern.ts';
import { scopeForLook } from './colourScope.ts';
import { feedbackOf, judgementsOf } from './feedback.ts';
import { answerInMosaics } from './matcher.ts';
import { objectsIn, outlineClosely } from './objects.ts';
import type { Answer, RegionRequest } from './request.ts';
import { subimageInMosaics } from './subimage.ts';
import { SAME_COLOURS } from './tiers.ts';
import { layoutInTrees, patternInTrees, subimageInTrees } from './trees.ts';

export function regionsHandlers(context: EngineContext): HandlersOf<typeof regionsCalls> {
  async function run<Value extends Answer>(
    { query, filter, top }: CheckedInput<'search.layout' | 'search.pattern' | 'search.subimage'>,
    search: (request: RegionRequest) => Promise<Value>,
    isByLook = true,
  ) {
    const start = performance.now();
    const picture = context.pictures.resolve(query.source);
    const judged = 'region' in query ? Object.values(judgementsOf(context, query)).flat() : [];
    const except = [picture, ...judged].flatMap(({ photoId }) => photoId ?? []);
    const answer = await storesOf(context).search(async () => {
      const scope = await scopeForLook(context, isByLook ? [query] : [], context.scopeOf(filter));
      return search({ picture, scope, except, top, features: query.features, isAlone: 'region' in query });
    });
    return { ...answer, ms: performance.now() - start };
  }

  return {
    'search.layout': (input) => run(input, (request) => layoutInTrees(context, request, input)),

    'search.pattern': (input) =>
      run(input, async (request) => {
        const query = { ...input.query, ...judgementsOf(context, input.query) };
        // Tessera's own matcher checks thumbnails in the workers, which can start while the stores load.
        if (!query.preset) context.workers.warmUp();
        const feedback = await feedbackOf(context, query, request.picture, patternOf(request.picture, query.region));
        const answer = query.preset
          ? await patternInTrees(context, request, query, feedback)
          : await answerInMosaics(context, request, query.anywhere ? 'anywhere' : 'inPlace', feedback, query);
        const isBySubject = query.anywhere && answer.features === 'learned';
        const firstBySubject = isBySubject
          ? answer.matches.filter(({ distance }) => distance < SAME_COLOURS).length
          : undefined;
        return { ...answer, firstBySubject, quadrantWeights: shares(feedback.pattern.parts) };
      }),

    'search.subimage': (input) =>
      run(
        input,
        (request) => {
          const pattern = patternOf(request.picture);
          if (!input.query.preset) context.workers.warmUp();
          return input.query.preset
            ? subimageInTrees(context, request, input.query)
            : subimageInMosaics(context, request, pattern);
        },
        false,
      ),

    'regions.outline': (input) => storesOf(context).search(() => outlineClosely(context, input)),
    'regions.objects': ({ source }) => objectsIn(context, source),
  };
}
