// Many people keep albums as folders of copies. Settling duplicates empties those, unless they become albums first.
import { basename } from 'node:path';
import type { LosingFolder, Resolution } from '../../../shared/contract/duplicates.ts';
import { addToAlbum, albumFor } from '../../library/albums.ts';
import { type Db, EACH } from '../../library/db.ts';
import { pathOf } from '../../library/subpaths.ts';

type Folder = LosingFolder['folder'];

const IN_FOLDER = 'folder_id = @id AND subpath = @subpath';

function pathOfFolder(db: Db, { id, subpath }: Folder): string {
  return pathOf({ root: db.value<string>('SELECT path FROM folders WHERE id = ?', id) ?? '', subpath, name: '' });
}

/** The folders where one of these groups has a file to trash and none that stays. Those that lose most come first. */
export function losingFolders(db: Db, groups: Resolution[]): LosingFolder[] {
  const members = groups.flatMap(({ keep, alsoKeep = [], trash }) => [keep, ...alsoKeep, ...trash]);
  const folderOf = new Map(
    db.tuples<[number, string]>(
      `SELECT id, json_object('id', folder_id, 'subpath', subpath) FROM visible_photos WHERE id IN ${EACH}`,
      JSON.stringify(members),
    ),
  );
  const losses = groups.flatMap(({ keep, alsoKeep = [], trash }) => {
    const keeping = new Set([keep, ...alsoKeep].map((id) => folderOf.get(id)));
    return trash.flatMap((id) => folderOf.get(id) ?? []).filter((folder) => !keeping.has(folder));
  });
  return Array.from(Map.groupBy(losses, String), ([json, { length }]) => {
    const folder: Folder = JSON.parse(json);
    const path = pathOfFolder(db, folder);
    const photos = db.count(`SELECT count(*) FROM visible_photos WHERE ${IN_FOLDER}`, folder);
    return { folder, path, name: basename(path) || path, losing: length, photos };
  }).sort((a, b) => b.losing - a.losing || (a.path < b.path ? -1 : 1));
}

/** Puts all that each folder holds into an album. Returns how many photos were added. */
export function keepAsAlbums(db: Db, folders: Folder[]): number {
  let added = 0;
  for (const folder of folders) {
    const ids = db.values<number>(`SELECT id FROM visible_photos WHERE ${IN_FOLDER}`, folder);
    const path = pathOfFolder(db, folder);
    if (ids.length > 0) added += addToAlbum(db, albumFor(db, basename(path) || path, ids).id, ids);
  }
  return added;
}
