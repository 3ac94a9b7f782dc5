import type { Client } from '../../../shared/contract/index.ts';
import type { Results } from '../../../shared/contract/query.ts';
import type { PatternQuery, PatternResults } from '../../../shared/contract/regions.ts';

/** Each takes a run of the model. */
const CLOSE_OUTLINES = 10;

/** The window takes a closer look at the results in view, and a command at its first few. */
export async function withCloseOutlines<Answer extends Results & Pick<PatternResults, 'firstBySubject'>>(
  engine: Client,
  query: PatternQuery,
  answer: Answer,
): Promise<Answer> {
  const rough = answer.matches.slice(answer.firstBySubject ?? Infinity, CLOSE_OUTLINES);
  // A video matches in a frame that its thumbnail does not show.
  const matches = rough.flatMap(({ id, rect, at }) => (rect && at === undefined ? { photoId: id, rect } : []));
  if (matches.length === 0) return answer;
  const rects = await engine.call('regions.outline', { query, matches });
  const close = new Map(matches.map(({ photoId }, index) => [photoId, rects[index]]));
  return { ...answer, matches: answer.matches.map((match) => ({ ...match, rect: close.get(match.id) ?? match.rect })) };
}
