// Lets any search look inside videos.
import type { Filter } from '../../../shared/contract/browse.ts';
import type { Match, Results } from '../../../shared/contract/query.ts';
import { sourcesIn } from '../../../shared/sources.ts';
import type { Scope } from '../../compute/scope.ts';
import { allMoments, getMoments } from '../../library/moments.ts';
import { posterTimes } from '../../library/videos.ts';
import type { EngineContext } from '../context.ts';

/** One video's moments can fill the first results, so a search is asked for more, and then for more again. */
const SPARE_RESULTS = 100;
const WIDENING = 3;

/** In a scope that it gives, a video's moments stand for it. One whose moments are not yet found has its poster. */
function scopeWidener({ db }: EngineContext): (scope: Scope) => Scope {
  let known = { revision: -1, moments: [[], []] as ReturnType<typeof allMoments>, scopes: new WeakMap<Scope, Scope>() };
  return (scope) => {
    const revision = db.revision('photos', 'moments');
    if (revision !== known.revision) known = { revision, moments: allMoments(db), scopes: new WeakMap() };
    const [ids, videoIds] = known.moments;
    if (ids.length === 0) return scope;
    const widened = known.scopes.get(scope) ?? withMoments(scope, ids, videoIds);
    known.scopes.set(scope, widened);
    return widened;
  };
}

function withMoments(scope: Scope, ids: number[], videoIds: number[]): Scope {
  const allowed = new Uint8Array(ids.reduce((length, id) => Math.max(length, id + 1), scope.allowed.length));
  allowed.set(scope.allowed);
  let { count } = scope;
  for (const [at, videoId] of videoIds.entries()) {
    if (!scope.allowed[videoId]) continue;
    count += 1 - allowed[videoId];
    [allowed[videoId], allowed[ids[at]]] = [0, 1];
  }
  return { allowed, count };
}

/** Keeps each video's best moment, under the video's id. */
function foldMoments({ db }: EngineContext, { matches, good }: Results, except: number[]) {
  const moments = getMoments(
    db,
    matches.map(({ id }) => id),
  );
  const seen = new Set<number>();
  const folded = { matches: [] as Match[], good: 0 };
  for (const [rank, match] of matches.entries()) {
    const moment = moments.get(match.id);
    if (moment && (seen.has(moment.videoId) || except.includes(moment.videoId))) continue;
    if (moment) seen.add(moment.videoId);
    folded.matches.push(moment ? { ...match, id: moment.videoId, at: moment.seconds, frameId: moment.key } : match);
    if (rank < good) folded.good++;
  }
  return folded;
}

/** A video without moments has matched by its poster. */
function withPosterTimes({ db }: EngineContext, answer: Results): Results {
  const times = posterTimes(
    db,
    answer.matches.filter(({ at }) => at === undefined).map(({ id }) => id),
  );
  if (times.size === 0) return answer;
  const timed = (match: Match) => (times.has(match.id) ? { ...match, at: times.get(match.id) } : match);
  return { ...answer, matches: answer.matches.map(timed) };
}

type Search = (input: { query: unknown; filter: Filter; top: number }) => Promise<Results>;

function folding(context: EngineContext, widen: (scope: Scope) => Scope, search: Search): Search {
  return async (input) => {
    const start = performance.now();
    const { query, filter, top } = input;
    const scope = context.scopeOf(filter);
    if (widen(scope) === scope) return withPosterTimes(context, await search(input));
    const examples = sourcesIn(query).flatMap((source) => ('photoId' in source ? source.photoId : []));
    for (let asked = top + SPARE_RESULTS; ; asked *= WIDENING) {
      const answer = await search({ ...input, top: asked });
      const { matches, good } = foldMoments(context, answer, examples);
      if (matches.length < top && answer.matches.length === asked) continue;
      const best = { matches: matches.slice(0, top), good: Math.min(good, top) };
      return withPosterTimes(context, { ...answer, ...best, ms: performance.now() - start });
    }
  };
}

/** A module's handlers then get scopes that hold moments, and its `search.*` calls answer with their videos. */
export function insideVideos<Made extends object>(make: (context: EngineContext) => Made) {
  return (context: EngineContext): Made => {
    const widen = context.shared(scopeWidener);
    const widened: EngineContext = { ...context, scopeOf: (filter) => widen(context.scopeOf(filter)) };
    const handlers = Object.entries(make(widened)).map(([name, handler]) => [
      name,
      name.startsWith('search.') ? folding(context, widen, handler) : handler,
    ]);
    return Object.fromEntries(handlers);
  };
}
