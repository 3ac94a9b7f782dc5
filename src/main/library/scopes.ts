import type { Filter } from '../../shared/contract/browse.ts';
import type { Scope } from '../compute/scope.ts';
import type { Db } from './db.ts';
import { lastPhotoChange, visibilitySince } from './descriptors.ts';
import { idsMatching } from './listing.ts';
import { readSetting } from './settings.ts';

const SCOPES_KEPT = 8;

/** Past this many changes, listing every photo afresh is as quick. */
const MAX_CHANGES = 10_000;

export function scopeOfIds(ids: readonly number[]): Scope {
  const allowed = new Uint8Array(ids.reduce((highest, id) => Math.max(highest, id), 0) + 1);
  for (const id of ids) allowed[id] = 1;
  return { allowed, count: ids.length };
}

function withChanges(scope: Scope, changes: [photoId: number, isShown: number][]): Scope {
  const news = changes.filter(([id, isShown]) => (scope.allowed[id] ?? 0) !== isShown);
  if (news.length === 0) return scope;
  const allowed = new Uint8Array(news.reduce((length, [id]) => Math.max(length, id + 1), scope.allowed.length));
  allowed.set(scope.allowed);
  for (const [id, isShown] of news) allowed[id] = isShown;
  // Its length follows from its photos alone, since samples are spread over it.
  return {
    allowed: allowed.subarray(0, Math.max(0, allowed.lastIndexOf(1)) + 1),
    count: news.reduce((count, [, isShown]) => count + (isShown ? 1 : -1), scope.count),
  };
}

/** Every photo on show. It follows the log of changes, so a search during indexing pays only for the new photos. */
function shownPhotos(db: Db): () => Scope {
  let known: { scope: Scope; change: number } | undefined;
  return () => {
    const change = lastPhotoChange(db);
    const scope =
      known && change - known.change <= MAX_CHANGES
        ? withChanges(known.scope, visibilitySince(db, known.change))
        : scopeOfIds(idsMatching(db, {}));
    known = { scope, change };
    return scope;
  };
}

/** Turns filters into scopes, and keeps the last few until the library changes. */
export function scopeCache(db: Db): (filter: Filter) => Scope {
  const scopes = new Map<string, Scope>();
  const shown = shownPhotos(db);
  let whole: { scope: Scope; revision: number } | undefined;

  /** A change in the pairing of RAWs counts as a write to `photos`. */
  function unfiltered(): Scope {
    const revision = db.count("SELECT number FROM revisions WHERE topic = 'photos'");
    if (whole?.revision !== revision) {
      const scope = db.read(() => (readSetting(db, 'pairRawWithJpeg') ? scopeOfIds(idsMatching(db, {})) : shown()));
      whole = { scope, revision };
    }
    return whole.scope;
  }

  return (filter) => {
    if (Object.values(filter).every((part) => part === undefined)) return unfiltered();
    const key = JSON.stringify([filter, db.revision('photos', 'marks')]);
    const scope = scopes.get(key) ?? scopeOfIds(idsMatching(db, filter));
    scopes.delete(key);
    scopes.set(key, scope);
    const [oldest] = scopes.keys();
    if (scopes.size > SCOPES_KEPT) scopes.delete(oldest);
    return scope;
  };
}
