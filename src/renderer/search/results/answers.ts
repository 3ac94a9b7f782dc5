import { keepPreviousData, queryOptions, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Topic } from '../../../shared/contract/index.ts';
import type { Rect, Results } from '../../../shared/contract/query.ts';
import type { PatternQuery, PatternResults } from '../../../shared/contract/regions.ts';
import type { ExampleResults } from '../../../shared/contract/similar.ts';
import { MAX_THUMBNAILS } from '../../../shared/limits.ts';
import { WHOLE } from '../../../shared/regions.ts';
import { engine } from '../../engine/client.ts';
import { loadAspects } from '../../engine/photos.ts';
import { queryClient } from '../../engine/queries.ts';
import { thumbnailCache } from '../../engine/thumbnails.ts';
import type { SearchView } from '../../navigation/navigation.ts';
import { usePreferences } from '../../navigation/preferences.ts';
import { isSearchable, rectsOf } from '../../region/editing.ts';
import { groupsOf, isHandMade, keyOf } from '../query/groups.ts';

export const FIRST_PAGE = 200;
export const MAX_RESULTS = 20_000;
/** Of the window, with the sidebar and the trays beside the results. */
const RESULTS_SHARE = 0.6;

/** How many results are likely to be in view, as far as their thumbnails come in one call. */
function firstScreen(): number {
  const tiles = (RESULTS_SHARE * innerWidth * innerHeight) / usePreferences.getState().rowHeight ** 2;
  return Math.min(MAX_THUMBNAILS, Math.ceil(tiles));
}

type Asked = Pick<SearchView, 'search' | 'filter'>;

/** Results with all that a grid needs to paint them. */
export interface Answer extends Results, Partial<Omit<ExampleResults & PatternResults, keyof Results>> {
  /** Names the search and filter that it answers. */
  question: string;
  /** What each match's rectangle stands for: the selected parts of the picture, or all of it. */
  parts: Rect[];
  /** Of a search by region: what it was asked. */
  pattern?: PatternQuery;
  ids: number[];
  aspects: number[];
  hasMore: boolean;
  /** `good` is where the user has put the divider. */
  isDividerMoved?: boolean;
}

export function isRunnable({ search }: Asked): boolean {
  if (search.kind === 'examples') return groupsOf(search).like.length > 0;
  if (search.kind === 'canvas') return search.query.parts.length > 0;
  if (search.kind === 'colour') return search.query.colours.length > 0;
  return search.kind !== 'pattern' || isSearchable(search.query.region);
}

/** A subject that may lie anywhere is found in a box of its own, which has not the shape of the selection. */
function partsOf(search: Asked['search'], { features }: Results): Rect[] {
  const keepsShape = search.kind === 'pattern' && !(search.query.anywhere && features === 'learned');
  return keepsShape ? rectsOf(search.query.region) : [WHOLE];
}

export function answerOptions({ search, filter }: Asked, top = FIRST_PAGE) {
  const question = keyOf({ search, filter });
  const topics: Topic[] = ['photos', 'folders', 'descriptors', 'models'];
  // Ratings and tags reach a search only through its filter.
  if (Object.keys(filter).length > 0) topics.push('marks');
  return queryOptions({
    queryKey: ['answer', question, top],
    meta: { topics },
    async queryFn(): Promise<Answer> {
      const results = await engine.call(`search.${search.kind}`, { query: search.query, filter, top } as never);
      const ids = results.matches.map((match) => match.id);
      const hasMore = ids.length === top && top < MAX_RESULTS;
      const parts = partsOf(search, results);
      const pattern = search.kind === 'pattern' ? search.query : undefined;
      const aspects = loadAspects(ids);
      if (top === FIRST_PAGE) thumbnailCache.lookAhead(ids.slice(0, firstScreen()));
      return { ...results, question, parts, pattern, ids, aspects: await aspects, hasMore };
    },
  });
}

/** Runs a search that the user is likely to ask for next, and loads its first thumbnails. */
export async function prepareAnswer(asked: Asked): Promise<void> {
  if (isRunnable(asked)) await queryClient.prefetchQuery(answerOptions(asked));
  await thumbnailCache.loaded();
}

const methodOf = ({ search }: Asked) =>
  search.kind === 'examples' || isHandMade(search) ? search.kind : search.query.preset;

/**
 * The answer to a search, and the last one while the next is on its way. A drag changes the search faster than it can
 * be answered, so one request is under way at a time. Another preset does not wait, as a first use may take minutes.
 */
export function useAnswer(wanted: Asked, top = FIRST_PAGE) {
  const [asked, setAsked] = useState(wanted);
  const enabled = isRunnable(asked);
  const { data, error, isFetching, isPlaceholderData, refetch } = useQuery({
    ...answerOptions(asked, top),
    enabled,
    placeholderData: keepPreviousData,
  });
  const isBehind = asked.search !== wanted.search || asked.filter !== wanted.filter;
  if (isBehind && (!isFetching || methodOf(asked) !== methodOf(wanted))) setAsked(wanted);
  const runnable = isRunnable(wanted);
  return {
    answer: runnable ? data : undefined,
    error: runnable ? error : null,
    /** The answer, if there is one, belongs to an earlier search. */
    isWaiting: runnable && !error && (isBehind || isPlaceholderData || !data),
    retry: refetch,
  };
}
