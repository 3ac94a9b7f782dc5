// Where a filter's folder is now, after a rename, a move or a deletion on disk.
import type { FolderRef } from '../../shared/contract/filing.ts';
import type { Db } from './db.ts';
import { isWithin, parentOf } from './subpaths.ts';

const IS_INSIDE = `folder_id = @id AND ${isWithin('subpath', '@subpath')}`;

function exists(db: Db, { id, subpath }: FolderRef): boolean {
  return Boolean(
    db.value(
      `SELECT 1 FROM folders WHERE id = @id AND removed_at IS NULL AND (@subpath = ''
         OR EXISTS (SELECT 1 FROM directories WHERE folder_id = @id AND subpath = @subpath)
         OR EXISTS (SELECT 1 FROM visible_photos WHERE ${IS_INSIDE}))`,
      { id, subpath },
    ),
  );
}

/** The folder that holds most of the photos that this one had, in the same subfolders. */
function destinationOf(db: Db, { id, subpath }: FolderRef): FolderRef | undefined {
  const moves = db.all<{ photoId: number; was: string; folderId: number; now: string }>(
    `SELECT photo_id AS photoId, former.subpath AS was, photos.folder_id AS folderId, photos.subpath AS now
     FROM (SELECT * FROM former_folders WHERE ${IS_INSIDE}) AS former CROSS JOIN visible_photos AS photos ON photos.id = photo_id`,
    { id, subpath },
  );
  const deleted = db.count(`SELECT count(*) FROM photos WHERE ${IS_INSIDE}`, { id, subpath });
  const known = deleted + new Set(moves.map(({ photoId }) => photoId)).size;

  const votes = moves.flatMap(({ was, folderId, now }): FolderRef[] => {
    const below = was.slice(subpath.length).replace(/^(?=[^/])/, '/');
    return `/${now}`.endsWith(below)
      ? [{ id: folderId, subpath: now.slice(0, Math.max(0, now.length - below.length)) }]
      : [];
  });
  const byFolder = Map.groupBy(votes, (folder) => `${folder.id}/${folder.subpath}`);
  return byFolder.values().find((same) => same.length > known / 2)?.[0];
}

/** The folder itself, unless it has gone and its photos tell where to. */
export function followFolder(db: Db, folder: FolderRef): FolderRef {
  return exists(db, folder) ? folder : (destinationOf(db, folder) ?? folder);
}

/** As `followFolder`, or else the nearest folder above it. Nothing once its watched folder has been removed. */
export function nearestFolder(db: Db, folder: FolderRef): FolderRef | undefined {
  const followed = followFolder(db, folder);
  if (exists(db, followed)) return followed;
  return folder.subpath ? nearestFolder(db, { id: folder.id, subpath: parentOf(folder.subpath) }) : undefined;
}
