// Queries with regions or phrases among their examples.

import type { FeatureSet, Source } from '../../../shared/contract/query.ts';
import type { Example } from '../../../shared/contract/similar.ts';
import { TesseraError } from '../../../shared/errors.ts';
import type { Groups } from '../../compute/groups.ts';
import type { Likeness } from '../../compute/likeness.ts';
import type { Scope } from '../../compute/scope.ts';
import { BACKGROUND_SIZE } from '../../compute/strength.ts';
import { scopeOfIds } from '../../library/scopes.ts';
import type { EngineContext } from '../context.ts';
import { faceLikeness } from '../people/index.ts';
import { regionLikeness } from '../regions/index.ts';
import { fuse } from './algorithm/ranking/fusion.ts';
import type { Ranking } from './algorithm/ranking/space.ts';
import { phraseLikeness } from './phrases.ts';
import type { Plan } from './plan.ts';
import type { Query } from './trays.ts';
import { type RankLimits, rankByWholePhotos, type WholePhotoSearch } from './wholePhotos.ts';

/** Each region or phrase is a search of its own. */
const MAX_REGIONS_AND_PHRASES = 100;

export const isWholePhoto = (example: Example): example is { source: Source } => 'source' in example && !example.region;

export function wholePhotosOf({ positive, negative, neutral }: Groups<Example>): Groups<Source> {
  const sources = (group: readonly Example[]) => group.filter(isWholePhoto).map(({ source }) => source);
  return { positive: sources(positive), negative: sources(negative), neutral: sources(neutral) };
}

/** Photos spread over the library, found without loading a store. */
function sampleOf({ allowed }: Scope): number[] {
  const starts = Array.from({ length: BACKGROUND_SIZE }, (_, part) =>
    Math.floor((part * allowed.length) / BACKGROUND_SIZE),
  );
  return [...new Set(starts.map((start) => allowed.indexOf(1, start)))].filter((id) => id > 0);
}

/** The whole photos of a group are ranked together by the query's metric, and fused as one example. */
function wholePhotoLikeness(search: WholePhotoSearch, scope: Scope, onRanked: (ranking: Ranking) => void): Likeness {
  const excluded = new Set<number>();
  let divider = 0;
  return {
    divider: () => divider,
    features: search.plan.features,
    notes: [],
    async nearest(count) {
      const ranking = await rankByWholePhotos(search, { scope, count, excluded });
      onRanked(ranking);
      divider = ranking.divider ?? 0;
      return ranking.nearest;
    },
    measure: async (ids) =>
      (await rankByWholePhotos(search, { scope: scopeOfIds(ids), count: ids.length, excluded })).nearest,
  };
}

export interface MixedRanking extends Ranking {
  features: FeatureSet;
  notes: string[];
}

/** `plan` is for the whole photos, if there are any. */
export async function rankMixed(
  context: EngineContext,
  query: Query,
  plan: Plan | undefined,
  groups: Groups<Example>,
  limits: RankLimits,
): Promise<MixedRanking> {
  const { scope } = limits;
  const regionsAndPhrases = [...groups.positive, ...groups.negative, ...groups.neutral].filter(
    (example) => !isWholePhoto(example),
  );
  if (regionsAndPhrases.length > MAX_REGIONS_AND_PHRASES)
    throw new TesseraError('too-large', `A search can have up to ${MAX_REGIONS_AND_PHRASES} regions and phrases.`);
  const whole = wholePhotosOf(groups);
  let spaceWeights: Ranking['spaceWeights'] = [];

  async function ofGroup(group: keyof Groups<Example>): Promise<Likeness[]> {
    const likenesses: Likeness[] = await Promise.all(
      groups[group].flatMap((example) => {
        if ('phrase' in example) return phraseLikeness(context, example.phrase, scope);
        const { source, region, face } = example;
        if (face && region && 'rect' in region) return faceLikeness(context, source, region.rect, scope);
        return region ? regionLikeness(context, { source, region }, scope, query.features) : [];
      }),
    );
    if (!plan || whole[group].length === 0) return likenesses;
    const sources = group === 'positive' ? whole : { positive: whole[group], negative: [], neutral: [] };
    const keepSpaceWeights = (ranking: Ranking) => {
      if (group === 'positive') spaceWeights = ranking.spaceWeights;
    };
    return [wholePhotoLikeness({ context, query, plan, sources }, scope, keepSpaceWeights), ...likenesses];
  }

  const [positive, negative, neutral] = await Promise.all((['positive', 'negative', 'neutral'] as const).map(ofGroup));
  const fused = await fuse({
    ...limits,
    sample: sampleOf(context.scopeOf({})),
    likenesses: { positive, negative, neutral },
  });
  const notes = [...new Set([positive, negative, neutral].flat().flatMap(({ notes }) => notes))];
  return { ...fused, spaceWeights, features: positive[0].features, notes };
}
