// Decides which known photo each changed or new file is, for a whole scan at once.
import type { Db } from '../library/db.ts';
import { markWaiting, reconsiderCopies, type StoredFile, unsureFiles } from '../library/files.ts';
import { heirOf, isAtPathOf, leavingPhotos, markLeaving, type Namesake, photosWithHash } from '../library/lineage.ts';
import { inheritDismissals, inheritMarks } from '../library/marks.ts';
import { markGone, placePhoto } from '../library/photos.ts';

function hasLeftItsPath(photo: Namesake, file: StoredFile): boolean {
  if (photo.state === 'succeeded') return false;
  // A photo on an unplugged drive has not left, unless this is the very file, renamed off that drive's folder.
  if (photo.fileId !== null && photo.outOfSight)
    return photo.inode === file.inode && photo.fileModified === file.modified;
  return photo.fileId === null || photo.state === 'gone' || (photo.fileHash !== null && photo.fileHash !== file.hash);
}

/**
 * First by path and hash together, then by the hash of a photo that has left its path, then by path alone.
 * Among equal copies that moved together, the inode and then the name hint at which is which.
 */
function identify(db: Db, files: StoredFile[]): Map<StoredFile, number> {
  const namesakes = new Map<string | null, Namesake[]>();
  for (const { hash } of files) if (!namesakes.has(hash)) namesakes.set(hash, hash ? photosWithHash(db, hash) : []);

  const photoOf = new Map<StoredFile, number>();
  const taken = new Set<number>();
  const matchBy = (choose: (file: StoredFile) => number | null | undefined) => {
    for (const file of files) {
      const id = photoOf.has(file) ? undefined : choose(file);
      if (!id || taken.has(id)) continue;
      photoOf.set(file, id);
      taken.add(id);
    }
  };
  const matchByHash = (fits: (photo: Namesake, file: StoredFile) => boolean) =>
    matchBy((file) => namesakes.get(file.hash)?.find((photo) => !taken.has(photo.id) && fits(photo, file))?.id);

  matchByHash(isAtPathOf);
  matchByHash((photo, file) => hasLeftItsPath(photo, file) && photo.inode === file.inode && photo.state !== 'gone');
  matchByHash((photo, file) => hasLeftItsPath(photo, file) && photo.name === file.name);
  matchByHash(hasLeftItsPath);
  matchBy((file) => file.photoId);
  return photoOf;
}

function seeOff(db: Db, id: number): void {
  const heir = heirOf(db, id);
  markGone(db, id, heir ? 'succeeded' : 'gone');
  if (!heir) return;
  inheritDismissals(db, id, heir);
  inheritMarks(db, id, heir);
}

/** Sends every unsure file on to be read, each as its photo. They have been hashed where they could be. */
export function match(db: Db): void {
  if (unsureFiles(db).length === 0 && leavingPhotos(db).length === 0) return;
  db.write(['files', 'photos', 'marks'], () => {
    reconsiderCopies(db);
    const files = unsureFiles(db);
    const photoOf = identify(db, files);
    for (const { photoId } of files) if (photoId) markLeaving(db, photoId);
    for (const file of files) {
      const photoId = photoOf.get(file) ?? null;
      markWaiting(db, file.id, photoId);
      if (photoId) placePhoto(db, photoId, file);
    }
    for (const id of leavingPhotos(db)) seeOff(db, id);
  });
}
