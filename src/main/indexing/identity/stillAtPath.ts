// Whether a photo is still the file at its path, which may have changed since the last scan.
import { stat } from 'node:fs/promises';
import { TesseraError } from '../../../shared/errors.ts';
import { filesOfPhotos } from '../../library/files.ts';
import { getKnownPhoto, isHashKnown } from '../../library/lineage.ts';
import { pathOf } from '../../library/subpaths.ts';
import type { StageSetup } from '../stages/stage.ts';
import { isEditOf } from './edits.ts';
import { withDecodedFingerprint, withFingerprint } from './recognise.ts';

type Setup = Pick<StageSetup, 'db' | 'derived' | 'pool'>;

async function isStillAtPath(setup: Setup, id: number): Promise<boolean> {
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

export async function assertStillAtPath(setup: Setup, id: number): Promise<void> {
  if (!(await isStillAtPath(setup, id)))
    throw new TesseraError('conflict', 'Another picture has taken its name. Index its folder, and try again.');
}
