// A smart album is a filter with a name. It holds no photos of its own.
import type { SmartAlbum } from '../../shared/contract/finding.ts';
import { TesseraError } from '../../shared/errors.ts';
import type { Db } from './db.ts';
import { followFolder } from './movedFolders.ts';
import { parseFilter } from './storedFilters.ts';
import { compareNames } from './trees.ts';

export function listSmartAlbums(db: Db): SmartAlbum[] {
  const albums = db
    .all<{ id: number; name: string; filter: string }>('SELECT * FROM smart_albums')
    .map((row) => ({ ...row, filter: parseFilter(row.filter) }));
  for (const { filter } of albums) if (filter.folder) filter.folder = followFolder(db, filter.folder);
  return albums.sort(compareNames);
}

export function smartAlbumName(db: Db, id: number): string {
  const name = db.value<string>('SELECT name FROM smart_albums WHERE id = ?', id);
  if (name === undefined) throw new TesseraError('not-found', 'That smart album no longer exists.');
  return name;
}

export function saveSmartAlbum(db: Db, { id, name, filter }: Omit<SmartAlbum, 'id'> & { id?: number }): number {
  return db.count(
    `INSERT INTO smart_albums VALUES (@id, @name, @filter)
     ON CONFLICT DO UPDATE SET name = @name, filter = @filter RETURNING id`,
    { id: id ?? null, name, filter: JSON.stringify(filter) },
  );
}

export function deleteSmartAlbum(db: Db, id: number): number {
  return db.run('DELETE FROM smart_albums WHERE id = ?', id);
}
