import type { SuggestionsToReview } from '../../shared/contract/suggestions.ts';

export const BOX_KEY = 'R';
/** How many matches a review fetches. It fetches again after each page. */
export const TOP = 1000;

/** A good match this near the divider, whose strength is a half, is still a question. */
const MIN_SURE = 0.52;
/** A weaker match is seldom right, and is asked about only until the tag has had its first no. */
const MIN_DOUBTFUL = 0.3;

/** What a review asks next, beginning with the new good matches. With `insists`, it goes on to matches however weak. */
export function questionsOf(
  { matches, good, unsure, obstacle, answers, newAfter }: SuggestionsToReview,
  insists: boolean,
) {
  if (obstacle && !insists) return { doubtful: [], sure: [] };
  const sure = matches.slice(0, good).filter(({ strength }) => strength >= MIN_SURE);
  const open = new Map([...unsure, ...matches.slice(sure.length)].map((match) => [match.id, match.strength]));
  const floor = insists || (answers === 0 && sure.length === 0) ? 0 : MIN_DOUBTFUL;
  const counted = new Set(matches.slice(0, good).flatMap(({ id }) => (id > newAfter ? id : [])));
  const newFirst = (ids: number[]) => ids.toSorted((a, b) => Number(counted.has(b)) - Number(counted.has(a)));
  return {
    doubtful: newFirst([...open].flatMap(([id, strength]) => (strength >= floor && strength < MIN_SURE ? id : []))),
    sure: newFirst(sure.map(({ id }) => id)),
  };
}
