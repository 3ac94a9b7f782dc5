// What an import has copied. A file is noted before it gets its name, so no kill can part it from its tags.
import type { Db } from './db.ts';
import { addTag } from './tags.ts';

export interface ImportedFile {
  path: string;
  hash: string;
  bytes: number;
}

/** SQL about a row of `photos`. */
export const IS_OF_LAST_IMPORT =
  'photos.id IN (SELECT photo_id FROM imported_files WHERE is_last AND photo_id NOT NULL)';

/** What is noted from now on is the last import. */
export function beginImport(db: Db): void {
  db.run('DELETE FROM imported_files WHERE photo_id NOT NULL');
  db.run('UPDATE imported_files SET is_last = 0');
}

export function noteImported(db: Db, file: ImportedFile, tags: string[]): void {
  db.run(
    'REPLACE INTO imported_files VALUES (?, ?, ?, ?, 1, NULL)',
    file.path,
    file.hash,
    file.bytes,
    JSON.stringify(tags),
  );
}

export function forgetImported(db: Db, path: string): void {
  db.run('DELETE FROM imported_files WHERE path = ?', path);
}

export const unindexedImports = (db: Db): ImportedFile[] =>
  db.all('SELECT path, hash, bytes FROM imported_files WHERE photo_id IS NULL');

export const hashesOfLastImport = (db: Db) =>
  new Set(db.values<string>('SELECT hash FROM imported_files WHERE is_last'));

export function countLastImport(db: Db): number {
  return db.count(`SELECT count(*) FROM imported_files WHERE is_last
    AND (photo_id IS NULL OR EXISTS (SELECT 1 FROM visible_photos WHERE id = photo_id))`);
}

/** For a file that has just been indexed. If an import brought it, its photo gets the tags. */
export function claimImported(db: Db, photoId: number, hash: string): void {
  const lists = db.values<string>(
    'UPDATE imported_files SET photo_id = ? WHERE photo_id IS NULL AND hash = ? RETURNING tags',
    photoId,
    hash,
  );
  const tags = lists.flatMap((list): string[] => JSON.parse(list));
  for (const tag of tags) addTag(db, [photoId], tag);
  if (tags.length > 0) db.bump('marks');
}
