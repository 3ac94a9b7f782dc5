import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import pMap from 'p-map';
import type { Filter } from '../../../shared/contract/browse.ts';
import { isAppleLibraryName } from '../../indexing/scanning/ignored.ts';
import type { Db } from '../../library/db.ts';
import { isWithin, type Located, pathOf } from '../../library/subpaths.ts';

/** A library lies near the top of the folder that the user chose for it. */
const MAX_DIRECTORIES = 200;

/** The Apple Photos libraries that scans pass over in this folder, or else in the watched folders that have no photo. */
export async function findAppleLibraries(db: Db, folder: Filter['folder']): Promise<string[]> {
  const within = folder
    ? `folder_id = @id AND ${isWithin('subpath', '@subpath')}`
    : 'folder_id IN (SELECT id FROM folders WHERE NOT EXISTS (SELECT 1 FROM visible_photos WHERE folder_id = folders.id))';
  const directories = db.all<Located>(
    `SELECT path AS root, subpath, '' AS name FROM directories JOIN folders ON folders.id = folder_id
     WHERE removed_at IS NULL AND online AND ${within} ORDER BY length(subpath) LIMIT ${MAX_DIRECTORIES}`,
    { subpath: '', ...folder },
  );
  const librariesIn = async (path: string) =>
    (await readdir(path).catch(() => [])).filter(isAppleLibraryName).map((name) => join(path, name));
  return (await pMap(directories.map(pathOf), librariesIn, { concurrency: 8 })).flat();
}
