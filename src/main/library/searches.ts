import type { SavedSearch } from '../../shared/contract/searches.ts';
import { TesseraError } from '../../shared/errors.ts';
import type { Db } from './db.ts';
import { followFolder } from './movedFolders.ts';
import { parseFilter } from './storedFilters.ts';
import { compareNames } from './trees.ts';

/** SQL about a row of `photos`: a saved search uses it. */
export const IS_EXAMPLE = `photos.id IN (SELECT atom FROM searches, json_tree(searches.search) WHERE key = 'photoId')`;

function storedSearches(db: Db): SavedSearch[] {
  return db
    .all<{ id: number; name: string; search: string; filter: string }>('SELECT * FROM searches')
    .map((row) => ({ ...row, search: JSON.parse(row.search), filter: parseFilter(row.filter) }));
}

export function listSearches(db: Db): SavedSearch[] {
  const searches = storedSearches(db);
  for (const { filter } of searches) if (filter.folder) filter.folder = followFolder(db, filter.folder);
  return searches.sort(compareNames);
}

export function searchName(db: Db, id: number): string {
  const name = db.value<string>('SELECT name FROM searches WHERE id = ?', id);
  if (name === undefined) throw new TesseraError('not-found', 'That saved search no longer exists.');
  return name;
}

export function saveSearch(db: Db, { id, name, search, filter }: Omit<SavedSearch, 'id'> & { id?: number }): number {
  return db.count(
    `INSERT INTO searches VALUES (@id, @name, @search, @filter)
     ON CONFLICT DO UPDATE SET name = @name, search = @search, filter = @filter RETURNING id`,
    { id: id ?? null, name, search: JSON.stringify(search), filter: JSON.stringify(filter) },
  );
}

export function deleteSearch(db: Db, id: number): number {
  return db.run('DELETE FROM searches WHERE id = ?', id);
}
