// Whether a photo is still the file at its path, which may have changed since the last scan.
import { stat } from 'node:fs/promises';
import { filesOfPhotos } from '../../library/files.ts';
import { getKnownPhoto, isHashKnown } from '../../library/lineage.ts';
import { pathOf } from '../../library/subpaths.ts';
import type { StageSetup } from '../stages/readingStage.ts';
import { isEditOf } from './edits.ts';
import { withDecodedFingerprint, withFingerprint } from './recognise.ts';

export async function isStillAtPath(setup: Pick<StageSetup, 'db' | 'derived' | 'pool'>, id: number): Promise<boolean> {
  const { db, derived, pool } = setup;
  const [photo, [file]] = [getKnownPhoto(db, id), filesOfPhotos(db, [id])];
  if (!photo || !file) return false;
  const path = pathOf(file);
  const { size: bytes, mtimeMs, ino: inode, birthtimeMs: born } = await stat(path);
  if (file.hash === photo.hash && file.bytes === bytes && file.modified === mtimeMs && file.inode === inode)
    return true;

  const { hash } = await pool.run('hashFile', { path });
  if (isHashKnown(db, hash)) return hash === photo.hash;
  const decoded = await derived.decode(pool, path, null);
  return isEditOf(
    withFingerprint(setup, photo),
    withDecodedFingerprint({ ...file, bytes, inode, born }, decoded),
    'new',
  );
}
