import type { Filter } from '../../shared/contract/photos.ts';
import type { Db } from '../library/db.ts';
import { idsMatching } from '../library/listing.ts';
import { readSetting } from '../library/settings.ts';
import type { Scope } from '../search/scope.ts';

const SCOPES_KEPT = 8;

function toScope(ids: number[]): Scope {
  const allowed = new Uint8Array(ids.reduce((highest, id) => Math.max(highest, id), 0) + 1);
  for (const id of ids) allowed[id] = 1;
  return { allowed, count: ids.length };
}

/** Turns filters into scopes, and keeps the last few until the library changes. */
export function scopeCache(db: Db): (filter: Filter) => Scope {
  const scopes = new Map<string, Scope>();
  return (filter) => {
    const isEmpty = Object.values(filter).every((part) => part === undefined);
    const revision = isEmpty ? db.revision('photos') : db.revision('photos', 'marks');
    const key = JSON.stringify([filter, revision, readSetting(db, 'pairRawWithJpeg')]);
    const scope = scopes.get(key) ?? toScope(idsMatching(db, filter));
    scopes.delete(key);
    scopes.set(key, scope);
    const [oldest] = scopes.keys();
    if (scopes.size > SCOPES_KEPT) scopes.delete(oldest);
    return scope;
  };
}
