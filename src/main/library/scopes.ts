import type { Filter } from '../../shared/contract/browse.ts';
import type { Scope } from '../compute/scope.ts';
import type { Db } from './db.ts';
import { lastPhotoChange } from './descriptors.ts';
import { maskOf } from './idSets.ts';
import { idsMatching, listedSince } from './listing.ts';
import { collapsedKinds } from './stacks.ts';

const MAX_SCOPES = 8;

/** Past this many changes, listing every photo afresh is as quick. */
const MAX_CHANGES = 10_000;

export function scopeOfIds(ids: readonly number[] | Int32Array): Scope {
  return { allowed: maskOf(ids), count: ids.length };
}

function withChanges(scope: Scope, changes: [photoId: number, isListed: number][]): Scope {
  const news = changes.filter(([id, isListed]) => (scope.allowed[id] ?? 0) !== isListed);
  if (news.length === 0) return scope;
  const allowed = new Uint8Array(news.reduce((length, [id]) => Math.max(length, id + 1), scope.allowed.length));
  allowed.set(scope.allowed);
  for (const [id, isListed] of news) allowed[id] = isListed;
  // Its length follows from its photos alone, since samples are spread over it.
  return {
    allowed: allowed.subarray(0, Math.max(0, allowed.lastIndexOf(1)) + 1),
    count: news.reduce((count, [, isListed]) => count + (isListed ? 1 : -1), scope.count),
  };
}

/** Every photo that is listed without a filter. It follows the log of changes, so a search during indexing pays only for the new photos. */
function listedPhotos(db: Db): () => Scope {
  let known: { scope: Scope; change: number; collapsed: string } | undefined;
  return () => {
    const collapsed = collapsedKinds(db).join();
    const change = lastPhotoChange(db);
    const scope =
      known?.collapsed === collapsed && change - known.change <= MAX_CHANGES
        ? withChanges(known.scope, listedSince(db, known.change))
        : scopeOfIds(idsMatching(db, {}));
    known = { scope, change, collapsed };
    return scope;
  };
}

/** Turns filters into scopes, and keeps the last few until the library changes. */
export function scopeCache(db: Db): (filter: Filter) => Scope {
  const scopes = new Map<string, Scope>();
  const listed = listedPhotos(db);
  let whole: { scope: Scope; revision: number } | undefined;

  /** A change in the pairing of RAWs counts as a write to `photos`. */
  function unfiltered(): Scope {
    const revision = db.count("SELECT number FROM revisions WHERE topic = 'photos'");
    if (whole?.revision !== revision) whole = { scope: db.read(listed), revision };
    return whole.scope;
  }

  return (filter) => {
    if (Object.values(filter).every((part) => part === undefined)) return unfiltered();
    // What was added recently changes at midnight.
    const key = JSON.stringify([filter, db.revision('photos', 'marks'), new Date().toDateString()]);
    const scope = scopes.get(key) ?? scopeOfIds(idsMatching(db, filter));
    scopes.delete(key);
    scopes.set(key, scope);
    const [oldest] = scopes.keys();
    if (scopes.size > MAX_SCOPES) scopes.delete(oldest);
    return scope;
  };
}
