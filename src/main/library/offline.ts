// Photos whose drive is away. Those of a drive whose path another has taken have no row in `files`.
import type { Db } from './db.ts';
import { copyFileMetadata } from './metadata.ts';
import { isWithin } from './subpaths.ts';
import { columnsOf } from './tables/table.ts';

const IN_SUBTREE = `folder_id = @folderId AND ${isWithin('subpath', '@subpath')}`;
const HAS_FILE = 'EXISTS (SELECT 1 FROM files WHERE photo_id = photos.id)';
const IS_DISPLACED = `NOT online AND state = 'shown' AND NOT ${HAS_FILE}`;

/** Returns whether anything changed. */
export function setOnline(db: Db, folderId: number, subpath: string, online: boolean, now: number): boolean {
  const params = { folderId, subpath, online: Number(online), since: online ? null : now };
  const photos = db.run(
    `UPDATE photos SET online = @online, offline_since = @since WHERE ${IN_SUBTREE} AND online != @online AND ${HAS_FILE}`,
    params,
  );
  const folders = subpath
    ? 0
    : db.run('UPDATE folders SET online = @online WHERE id = @folderId AND online != @online', params);
  return photos + folders > 0;
}

/** Another drive has appeared at this path. The photos stay, offline, and their paths are free for its files. */
export function displacePhotos(db: Db, folderId: number, subpath: string, now: number): void {
  setOnline(db, folderId, subpath, false, now);
  for (const table of ['files', 'directories'])
    db.run(`DELETE FROM ${table} WHERE ${IN_SUBTREE}`, { folderId, subpath });
}

/** Lets displaced photos leave: those that went offline at one time, whose drive is back without them, or all. */
export function releaseDisplaced(db: Db, folderId: number, since: number | null): number[] {
  return db.values(
    `UPDATE photos SET state = 'leaving' WHERE folder_id = @folderId AND ${IS_DISPLACED} AND offline_since = coalesce(@since, offline_since) RETURNING id`,
    { folderId, since },
  );
}

export function countDisplaced(db: Db, folderId: number): number {
  return db.count(
    `SELECT count(*) FROM photos INDEXED BY photos_offline WHERE folder_id = ? AND ${IS_DISPLACED}`,
    folderId,
  );
}

/** How many photos of each of the folder's directories cannot be seen, because of their drive or the folder's removal. */
export function countUnseen(db: Db, folderId: number): Map<string, number> {
  return new Map(
    db.tuples<[string, number]>(
      `SELECT subpath, count(*) FROM photos JOIN folders ON folders.id = folder_id
       WHERE folder_id = ? AND state = 'shown' AND (NOT photos.online OR removed_at IS NOT NULL) GROUP BY subpath`,
      folderId,
    ),
  );
}

/** The hashes that an unseen photo shares with a file that has been found since. */
export function hashesFoundAgain(db: Db): string[] {
  return db.values(
    `WITH unseen AS (
       SELECT hash, offline_since AS since FROM photos WHERE NOT online AND state = 'shown'
       UNION ALL SELECT hash, removed_at FROM folders CROSS JOIN photos ON folder_id = folders.id
         WHERE removed_at IS NOT NULL AND state = 'shown')
     SELECT hash FROM (SELECT hash, min(since) AS since FROM unseen GROUP BY hash) AS unseen WHERE EXISTS (
       SELECT 1 FROM visible_photos WHERE hash = unseen.hash AND online AND found_at >= since)`,
  );
}

export function isUnseenAndEmpty(db: Db, folderId: number): boolean {
  const sql = `SELECT 1 FROM folders WHERE id = ? AND (NOT online OR removed_at IS NOT NULL)
    AND NOT EXISTS (SELECT 1 FROM photos WHERE folder_id = folders.id AND state = 'shown')`;
  return db.value(sql, folderId) !== undefined;
}

/** Whether some of the folder's photos have been found in another. */
export function hasLostPhotosToAnother(db: Db, folderId: number): boolean {
  const sql = `SELECT 1 FROM former_folders WHERE folder_id = @folderId
    UNION ALL SELECT 1 FROM photos WHERE folder_id = @folderId AND state = 'superseded'`;
  return db.value(sql, { folderId }) !== undefined;
}

/** Makes a superseded photo like this one and at its path, without marks, and returns its id. */
export function cloneAsSuperseded(db: Db, id: number): number {
  const columns = columnsOf(db, 'photos').flatMap(({ name }) =>
    ['id', 'state', 'left_at'].includes(name) ? [] : name,
  );
  const cloneId = db.insert(
    `INSERT INTO photos (state, left_at, ${columns}) SELECT 'superseded', ?, ${columns} FROM photos WHERE id = ?`,
    Date.now(),
    id,
  );
  copyFileMetadata(db, id, cloneId);
  return cloneId;
}
