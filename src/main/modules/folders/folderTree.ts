import { basename } from 'node:path';
import type { Folder, Removal, Subfolder } from '../../../shared/contract/folders.ts';
import type { Db } from '../../library/db.ts';
import { conditionOf } from '../../library/filters.ts';
import { listRoots, type Root } from '../../library/folders.ts';
import { hasLostPhotosToAnother } from '../../library/offline.ts';
import { lastNameOf, parentOf } from '../../library/subpaths.ts';
import { compareNames, nest } from '../../library/trees.ts';

function treeOf(db: Db, root: Root): Folder {
  const { sql, params } = conditionOf(db, { folder: { id: root.id } });
  const counts = db.all<{ subpath: string; photos: number }>(
    `SELECT subpath, count(*) AS photos FROM visible_photos AS photos WHERE ${sql} GROUP BY subpath`,
    params,
  );
  const listed = db.all<(typeof counts)[number]>(
    'SELECT subpath, 0 AS photos FROM directories WHERE folder_id = ? AND listed',
    root.id,
  );
  const nodes = new Map<string, Subfolder>();
  let total = 0;
  for (const { subpath: deepest, photos } of [...counts, ...listed]) {
    total += photos;
    for (let subpath = deepest; subpath; subpath = parentOf(subpath)) {
      const node = nodes.get(subpath) ?? { name: lastNameOf(subpath), subpath, photos: 0, children: [] };
      node.photos += photos;
      nodes.set(subpath, node);
    }
  }
  const children = nest(new Map([...nodes].sort(([, a], [, b]) => compareNames(a, b))));
  const name = basename(root.path) || root.path;
  return { id: root.id, path: root.path, online: Boolean(root.online), name, subpath: '', photos: total, children };
}

/** An offline folder whose photos have all been found elsewhere is still watched, but not listed until it returns. */
export function listFolders(db: Db): Folder[] {
  return listRoots(db)
    .map((root) => treeOf(db, root))
    .filter(({ id, online, photos }) => online || photos > 0 || !hasLostPhotosToAnother(db, id))
    .sort(compareNames);
}

/** The marks include those that wait under Missing. */
export function describeRemoval(db: Db, folderId: number): Removal {
  return db.all<Removal>(
    `SELECT count(*) FILTER (WHERE state != 'gone') AS photos, count(*) FILTER (WHERE rating OR favourite OR picked) AS rated,
       count(*) FILTER (WHERE id IN (SELECT photo_id FROM photo_tags)) AS tagged,
       count(*) FILTER (WHERE id IN (SELECT photo_id FROM album_photos)) AS inAlbums
     FROM photos WHERE folder_id = ? AND state != 'superseded' AND NOT passed_on`,
    folderId,
  )[0];
}
