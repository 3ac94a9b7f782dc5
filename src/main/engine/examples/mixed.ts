// Queries with regions or phrases among their examples.
import type { Example } from '../../../shared/contract/examples.ts';
import type { Source } from '../../../shared/contract/query.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { fuse } from '../../search/groups/fusion.ts';
import type { Groups } from '../../search/groups/groups.ts';
import type { Ranking } from '../../search/groups/space.ts';
import type { Likeness } from '../../search/likeness.ts';
import type { Scope } from '../../search/scope.ts';
import type { EngineContext } from '../context.ts';
import { phraseLikeness } from '../models/words.ts';
import { regionLikeness } from '../spatial/regions.ts';
import type { Plan } from './plan.ts';
import { storeOf } from './stores.ts';
import type { Query } from './trays.ts';
import { type Reach, wholePhotoRanker } from './wholePhotos.ts';

/** Each region or phrase is a search of its own. */
const MOST_PARTS = 100;

export const isWholePhoto = (example: Example): example is { source: Source } => 'source' in example && !example.region;

export function wholePhotosOf({ positive, negative, neutral }: Groups<Example>): Groups<Source> {
  const sources = (group: readonly Example[]) => group.filter(isWholePhoto).map(({ source }) => source);
  return { positive: sources(positive), negative: sources(negative), neutral: sources(neutral) };
}

function scopeOfIds(ids: readonly number[]): Scope {
  const allowed = new Uint8Array(ids.reduce((highest, id) => Math.max(highest, id), 0) + 1);
  for (const id of ids) allowed[id] = 1;
  return { allowed, count: ids.length };
}

export async function rankMixed(
  context: EngineContext,
  query: Query,
  plan: Plan,
  groups: Groups<Example>,
  reach: Reach,
): Promise<Ranking & { notes: string[] }> {
  const { scope } = reach;
  if (
    Object.values(groups)
      .flat()
      .filter((example) => !isWholePhoto(example)).length > MOST_PARTS
  ) {
    throw new TesseraError('too-large', `A search can have up to ${MOST_PARTS} regions and phrases.`);
  }
  const whole = wholePhotosOf(groups);
  let weighings: Ranking['weighings'] = [];

  /** The whole photos of a group speak as one, by the query's metric. */
  async function ofWholePhotos(sources: Groups<Source>): Promise<Likeness> {
    const rank = await wholePhotoRanker(context, query, plan, sources);
    const excluded = new Set<number>();
    return {
      features: plan.features,
      notes: [],
      nearest(count) {
        const ranking = rank({ scope, count, excluded });
        if (sources === whole) weighings = ranking.weighings;
        return ranking.nearest;
      },
      measure: (ids) => rank({ scope: scopeOfIds(ids), count: ids.length, excluded }).nearest,
    };
  }

  function ofGroup(group: keyof Groups<Example>): Promise<Likeness[]> {
    const likenesses = groups[group].flatMap((example) => {
      if ('phrase' in example) return phraseLikeness(context, example.phrase, scope);
      const { source, region } = example;
      return region ? regionLikeness(context, { source, region }, scope, query.features) : [];
    });
    const alone = { positive: whole[group], negative: [], neutral: [] };
    if (whole[group].length > 0) likenesses.push(ofWholePhotos(group === 'positive' ? whole : alone));
    return Promise.all(likenesses);
  }

  const [positive, negative, neutral] = await Promise.all((['positive', 'negative', 'neutral'] as const).map(ofGroup));
  const { sample } = storeOf(context, plan.layouts[0].layout);
  const fused = await fuse({ ...reach, sample, likenesses: { positive, negative, neutral } });
  return {
    ...fused,
    weighings,
    notes: [...new Set([positive, negative, neutral].flat().flatMap(({ notes }) => notes))],
  };
}
