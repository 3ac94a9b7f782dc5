import type { Db } from './db.ts';

/** A directory as the last scan saw it. */
export interface Directory {
  subpath: string;
  inode: number;
  /** `mounted` and `away` are another drive or a link to one, which can go missing without being deleted. */
  drive: 'same' | 'mounted' | 'away';
  /** Files in it that are neither pictures nor sidecars. */
  skipped: number;
  problem: string | null;
  /** JSON: the real paths of the photos that its links lead to, where those are indexed under their own names. */
  linkTargets: string;
  /** JSON: the album that a Google Takeout says it holds. */
  takeoutAlbum: string | null;
}

export function listDirectories(db: Db, folderId: number): Directory[] {
  return db.all(
    'SELECT subpath, inode, drive, skipped, problem, link_targets AS linkTargets, takeout_album AS takeoutAlbum FROM directories WHERE folder_id = ?',
    folderId,
  );
}

export function saveDirectory(db: Db, folderId: number, directory: Directory): void {
  db.run(
    `INSERT INTO directories (folder_id, subpath, inode, drive, skipped, problem, link_targets, takeout_album)
     VALUES (@folderId, @subpath, @inode, @drive, @skipped, @problem, @linkTargets, @takeoutAlbum)
     ON CONFLICT DO UPDATE SET inode = @inode, drive = @drive, skipped = @skipped, problem = @problem, link_targets = @linkTargets,
       takeout_album = @takeoutAlbum`,
    { folderId, ...directory },
  );
}

export function recordedIdentity(db: Db, folderId: number, subpath: string): string | null {
  return db.value('SELECT identity FROM directories WHERE folder_id = ? AND subpath = ?', folderId, subpath) ?? null;
}

export function recordIdentity(db: Db, folderId: number, subpath: string, identity: string | null): void {
  db.run('UPDATE directories SET identity = ? WHERE folder_id = ? AND subpath = ?', identity, folderId, subpath);
}

export function deleteDirectory(db: Db, folderId: number, subpath: string): void {
  db.run('DELETE FROM directories WHERE folder_id = ? AND subpath = ?', folderId, subpath);
}

export function listMounts(db: Db, folderId: number): Pick<Directory, 'subpath' | 'drive'>[] {
  return db.all("SELECT subpath, drive FROM directories WHERE folder_id = ? AND drive != 'same'", folderId);
}

export function linkTargets(db: Db): Set<string> {
  return new Set(
    db.values<string>("SELECT value FROM directories, json_each(link_targets) WHERE link_targets != '[]'"),
  );
}
