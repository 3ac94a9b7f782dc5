import { liesIn } from '../../shared/albumFolders.ts';
import type { AlbumFolder } from '../../shared/contract/albums.ts';
import { TesseraError } from '../../shared/errors.ts';
import type { Db } from './db.ts';
import { compareNames } from './trees.ts';

const FOLDERS = 'SELECT id, name, parent_id AS parentId FROM album_folders';

export const listAlbumFolders = (db: Db): AlbumFolder[] => db.all<AlbumFolder>(FOLDERS).sort(compareNames);

export function getAlbumFolder(db: Db, id: number): AlbumFolder {
  const folder = db.get<AlbumFolder>(`${FOLDERS} WHERE id = ?`, id);
  if (!folder) throw new TesseraError('not-found', 'That folder of albums no longer exists.');
  return folder;
}

function findAlbumFolder(db: Db, parentId: number | null, name: string): number | undefined {
  return db.value('SELECT id FROM album_folders WHERE parent_id IS ? AND name = ?', parentId, name.normalize('NFC'));
}

/** The folder that these names lead to from `parentId`. What is missing on the way is made. */
export function ensureAlbumFolder(db: Db, names: string[], parentId: number | null = null): number | null {
  return names.reduce(
    (parent, name) =>
      findAlbumFolder(db, parent, name) ??
      db.insert('INSERT INTO album_folders (name, parent_id) VALUES (?, ?)', name.normalize('NFC'), parent),
    parentId,
  );
}

/** Renames a folder, or moves it. */
export function saveAlbumFolder(db: Db, { id, name, parentId }: AlbumFolder): number {
  const namesake = findAlbumFolder(db, parentId, name);
  if (namesake === id) return 0;
  if (namesake) throw new TesseraError('conflict', `There is already a folder named “${name}” there.`);
  if (liesIn(listAlbumFolders(db), parentId, id))
    throw new TesseraError('invalid-input', `“${name}” cannot be moved into itself.`);
  return db.run('UPDATE album_folders SET name = ?, parent_id = ? WHERE id = ?', name.normalize('NFC'), parentId, id);
}

export function moveAlbum(db: Db, id: number, folderId: number | null): number {
  return db.run('UPDATE albums SET folder_id = @folderId WHERE id = @id AND folder_id IS NOT @folderId', {
    id,
    folderId,
  });
}

/** What it holds moves into `heirId`, where folders of one name merge. */
export function dissolveAlbumFolder(db: Db, id: number, heirId: number | null): number {
  db.run('UPDATE albums SET folder_id = ? WHERE folder_id = ?', heirId, id);
  for (const child of db.all<AlbumFolder>(`${FOLDERS} WHERE parent_id = ?`, id)) {
    const namesake = findAlbumFolder(db, heirId, child.name);
    if (namesake && namesake !== id) dissolveAlbumFolder(db, child.id, namesake);
    else db.run('UPDATE album_folders SET parent_id = ? WHERE id = ?', heirId, child.id);
  }
  return db.run('DELETE FROM album_folders WHERE id = ?', id);
}
