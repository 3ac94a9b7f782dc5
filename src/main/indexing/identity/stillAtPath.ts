// Whether a photo is still the file at its path, which may have changed since the last scan.
import { stat } from 'node:fs/promises';
import { TesseraError } from '../../../shared/errors.ts';
import { filesOfPhotos } from '../../library/files.ts';
import { getKnownPhoto, isHashKnown } from '../../library/lineage.ts';
import { pathOf } from '../../library/subpaths.ts';
import type { Pool } from '../../workers/pool.ts';
import { isEditOf } from './edits.ts';
import { type Library, withDecodedFingerprint, withFingerprint } from './recognise.ts';

/** A module's context is one. */
type Setup = Library & { workers: Pool };

async function isStillAtPath(setup: Setup, id: number): Promise<boolean> {
  const { db, derived, workers } = setup;
  const [photo, [file]] = [getKnownPhoto(db, id), filesOfPhotos(db, [id])];
  if (!photo || !file) return false;
  const path = pathOf(file);
  const { size: bytes, mtimeMs, ino: inode, birthtimeMs: born } = await stat(path);
  if (file.hash === photo.hash && file.bytes === bytes && file.modified === mtimeMs && file.inode === inode)
    return true;

  const { hash } = await workers.run('hashFile', { path });
  if (isHashKnown(db, hash)) return hash === photo.hash;
  const decoded = await derived.decode(workers, path, null);
  return isEditOf(
    withFingerprint(setup, photo),
    withDecodedFingerprint({ ...file, bytes, inode, born }, decoded),
    'new',
  );
}

export async function assertStillAtPath(setup: Setup, id: number): Promise<void> {
  if (!(await isStillAtPath(setup, id)))
    throw new TesseraError('conflict', 'Another picture has taken its name. Index its folder, and try again.');
}
