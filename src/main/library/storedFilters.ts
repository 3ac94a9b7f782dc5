// The filters that saved searches and smart albums hold.
import type { StoredFilter } from '../../shared/contract/browse.ts';
import { withPossibleDates } from '../../shared/dates.ts';
import { tagIdsIn, tagParts, withTagsReplaced } from '../../shared/filterParts.ts';
import type { Db } from './db.ts';

const TABLES = ['searches', 'smart_albums'];

/** SQL for the ids of the tags that any of them names. */
export const FILTERED_TAGS = TABLES.flatMap((table) =>
  tagParts.map((part) => `SELECT value FROM ${table}, json_each(filter, '$.${part}')`),
).join(' UNION ALL ');

export const parseFilter = (json: string): StoredFilter => withPossibleDates(JSON.parse(json));

/** Rewrites each one for which `change` gives a new one. */
export function changeFilters(db: Db, change: (filter: StoredFilter) => StoredFilter | undefined): void {
  for (const table of TABLES) {
    for (const row of db.all<{ id: number; filter: string }>(`SELECT id, filter FROM ${table}`)) {
      const filter = change(parseFilter(row.filter));
      if (filter) db.run(`UPDATE ${table} SET filter = ? WHERE id = ?`, JSON.stringify(filter), row.id);
    }
  }
}

export function followMergedTags(db: Db, merged: Map<number, number>): void {
  changeFilters(db, (filter) =>
    tagIdsIn(filter).some((id) => merged.has(id)) ? withTagsReplaced(filter, (id) => merged.get(id) ?? id) : undefined,
  );
}
