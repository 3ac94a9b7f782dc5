import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Filter } from '../../../shared/contract/browse.ts';
import { isAppleLibraryName, isIgnoredEntry } from '../../indexing/scanning/ignored.ts';
import type { Db } from '../../library/db.ts';
import { listRoots } from '../../library/folders.ts';

/** A library lies near the top of the folder that the user chose for it. */
const MAX_DIRECTORIES = 200;

/** Looks at the disk, breadth first, since the window asks before a new folder's first scan has saved anything. */
async function librariesBelow(top: string): Promise<string[]> {
  const [queue, found]: string[][] = [[top], []];
  for (let next = 0; next < Math.min(queue.length, MAX_DIRECTORIES); next++) {
    const directory = queue[next];
    for (const entry of await readdir(directory, { withFileTypes: true }).catch(() => [])) {
      if (isAppleLibraryName(entry.name)) found.push(join(directory, entry.name));
      else if (entry.isDirectory() && !isIgnoredEntry(directory, entry.name)) queue.push(join(directory, entry.name));
    }
  }
  return found;
}

/** The Apple Photos libraries that scans pass over in this folder, or else in the watched folders that have no photo. */
export async function findAppleLibraries(db: Db, folder: Filter['folder']): Promise<string[]> {
  const isEmpty = (id: number) => !db.value('SELECT 1 FROM visible_photos WHERE folder_id = ?', id);
  const roots = listRoots(db).filter(({ id, online }) => online && (folder ? id === folder.id : isEmpty(id)));
  const isKnown = ({ id, subpath }: NonNullable<typeof folder>) =>
    !subpath || db.value('SELECT 1 FROM directories WHERE folder_id = ? AND subpath = ?', id, subpath);
  // The subpath comes from the window, and must not lead out of the watched folder.
  if (folder && !isKnown(folder)) return [];
  return (await Promise.all(roots.map(({ path }) => librariesBelow(join(path, folder?.subpath ?? ''))))).flat();
}
