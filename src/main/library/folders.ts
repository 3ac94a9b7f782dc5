import { TesseraError } from '../../shared/errors.ts';
import type { Db } from './db.ts';
import { changeFilters } from './storedFilters.ts';
import { childOf, subpathWithin } from './subpaths.ts';

/** A watched folder. */
export interface Root {
  id: number;
  path: string;
  online: number;
}

export const IN_WATCHED_FOLDER = 'folder_id NOT IN (SELECT id FROM folders WHERE removed_at IS NOT NULL)';

export function listRoots(db: Db): Root[] {
  return db.all('SELECT id, path, online FROM folders WHERE removed_at IS NULL ORDER BY path');
}

export function getRoot(db: Db, id: number): Root {
  const root = listRoots(db).find((candidate) => candidate.id === id);
  if (!root) throw new TesseraError('not-found', 'That folder is no longer in the library.');
  return root;
}

/** The watched folders that hold `path`, deepest first. There are two only where the outer one skips the inner. */
export function rootsAround(db: Db, path: string): { root: Root; subpath: string }[] {
  return listRoots(db)
    .flatMap((root) => {
      const subpath = subpathWithin(root.path, path);
      return subpath === undefined ? [] : [{ root, subpath }];
    })
    .reverse();
}

/** Takes a removed folder back where it has this path. Its photos then return as they were. */
export function insertRoot(db: Db, path: string): number {
  return db.count(
    'INSERT INTO folders (path) VALUES (?) ON CONFLICT DO UPDATE SET removed_at = NULL RETURNING id',
    path,
  );
}

/** Makes a watched folder a plain subfolder of another. Its photos keep all that they have. */
export function absorbRoot(db: Db, inner: Root, outerId: number, subpath: string): void {
  const move = `SET folder_id = @outerId, subpath = @subpath || iif(subpath = '', '', '/' || subpath) WHERE folder_id = @id`;
  const params = { id: inner.id, outerId, subpath };
  if (!inner.online) db.run("UPDATE directories SET drive = 'away' WHERE folder_id = ? AND subpath = ''", inner.id);
  for (const table of ['photos', 'files', 'directories']) db.run(`UPDATE ${table} ${move}`, params);
  db.run('DELETE FROM folders WHERE id = ?', inner.id);
  changeFilters(db, ({ folder, ...rest }) =>
    folder?.id === inner.id
      ? { ...rest, folder: { id: outerId, subpath: childOf(subpath, folder.subpath) } }
      : undefined,
  );
}

export function setRemoved(db: Db, id: number): number {
  return db.run('UPDATE folders SET removed_at = ? WHERE id = ?', Date.now(), id);
}

export function listRemovedRoots(db: Db): (Root & { removedAt: number })[] {
  return db.all('SELECT id, path, online, removed_at AS removedAt FROM folders WHERE removed_at IS NOT NULL');
}

/** Deletes a removed folder for good. Its photos count as deleted, and are known again by their content. */
export function retireRoot(db: Db, id: number): void {
  db.run("UPDATE photos SET state = 'gone', left_at = ? WHERE folder_id = ? AND left_at IS NULL", Date.now(), id);
  // Without its folder, a photo's subpath is all that says where it was.
  db.run(
    `UPDATE photos SET subpath = concat_ws('/', path, nullif(subpath, '')) FROM folders WHERE folders.id = ? AND folder_id = folders.id`,
    id,
  );
  db.run('DELETE FROM folders WHERE id = ?', id);
}

export function forgetRoot(db: Db, id: number): void {
  db.run('DELETE FROM folders WHERE id = ?', id);
  db.run('DELETE FROM photos WHERE folder_id = ?', id);
}

/** Returns how many folders changed. */
export function relinkRoot(db: Db, id: number, path: string): number {
  return db.run(
    'UPDATE folders SET path = @path, relinked_at = max(@now, relinked_at + 1) WHERE id = @id AND path != @path',
    {
      id,
      path,
      now: Date.now(),
    },
  );
}
