// What becomes of a trashing or an export that was killed.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { removeAbandonedFiles } from '../../disk/temporaryFiles.ts';
import type { Db } from '../../library/db.ts';
import { deleteFile, filesOfPhotos } from '../../library/files.ts';
import type { FileOperation } from '../../library/journal.ts';
import { setGone, setTrashed } from '../../library/photos.ts';
import { pathOf } from '../../library/subpaths.ts';

/** Records that the photo's file is in the trash. */
export function finishTrashing(db: Db, photoId: number): void {
  for (const { id } of filesOfPhotos(db, [photoId])) deleteFile(db, id);
  setGone(db, photoId);
  setTrashed(db, photoId, true);
  for (const counter of ['files', 'photos', 'marks'] as const) db.bump(counter);
}

/** A file that has left is recorded as trashed. One that has not stays: nothing is trashed at a launch. */
export const trashing: FileOperation<{ photoId: number; path: string }> = {
  kind: 'trash',
  recover(db, { photoId, path }) {
    const [file] = filesOfPhotos(db, [photoId]);
    // Another process has already seen it go.
    if (!file) return true;
    if (pathOf(file) !== path || existsSync(path)) setTrashed(db, photoId, false);
    else if (existsSync(dirname(path))) finishTrashing(db, photoId);
    else return false;
    return true;
  },
};

/** Whole files stay, and the hidden ones that were being filled are removed, once their drive is there. */
export const exporting: FileOperation<{ folder: string }> = {
  kind: 'export',
  recover(_, { folder }) {
    removeAbandonedFiles(folder);
    return existsSync(folder);
  },
};
