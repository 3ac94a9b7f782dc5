// Decides by their bytes which known photo each changed or new file is, for a whole scan at once.
import { reconsiderCopies, type StoredFile, setWaiting, unsureFiles } from '../../library/files.ts';
import { listRemovedRoots } from '../../library/folders.ts';
import {
  getKnownPhoto,
  goneFromPath,
  type HashMatch,
  hasSomethingToPassOn,
  type KnownPhoto,
  leavingPhotos,
  photosWithHashes,
  setLeaving,
  wasEdited,
} from '../../library/lineage.ts';
import { Matching } from '../../library/matching.ts';
import { releaseDisplaced } from '../../library/offline.ts';
import { relocatePhoto } from '../../library/photos.ts';
import { dropEmptiedFolders, followMovedFolders } from './movedFolders.ts';
import { type Library, retirePhoto, supersede } from './recognise.ts';

type Item = StoredFile | HashMatch;

const isOnShow = ({ state }: HashMatch) => state === 'shown' || state === 'leaving';

/** A photo on an unplugged drive has not left. */
function hasLeftItsPath({ state, unseenSince, fileId, fileHash, hash }: HashMatch): boolean {
  return state === 'leaving' || (unseenSince === null && (fileId === null || (fileHash !== null && fileHash !== hash)));
}

const [inodeOf, nameOf, noHint] = [({ inode }: Item) => inode, ({ name }: Item) => name, () => ''];
const pathKey = ({ folderId, subpath, name }: Item) => `${folderId}/${subpath}/${name}`;

/**
 * First by path and hash together, then by the hash of a photo that has just left its path, then of one that left
 * earlier. Among equal copies that moved together, the inode and then the name hint at which is which.
 */
function pairByBytes(files: StoredFile[], photos: HashMatch[]): Matching<StoredFile, HashMatch> {
  const matching = new Matching(files, photos);
  const by = (hint: (item: Item) => unknown, isFree: (photo: HashMatch) => boolean) =>
    matching.by(
      (file) => `${file.hash} ${hint(file)}`,
      (photo) => (isFree(photo) ? `${photo.hash} ${hint(photo)}` : undefined),
    );
  const hasJustLeft = (photo: HashMatch) => isOnShow(photo) && hasLeftItsPath(photo);
  const isGone = ({ state }: HashMatch) => state === 'gone';
  by(pathKey, isOnShow);
  for (const hint of [inodeOf, nameOf, noHint]) by(hint, hasJustLeft);
  by(pathKey, () => true);
  for (const hint of [nameOf, noHint]) by(hint, isGone);
  // The very file, renamed out of a folder that now looks offline.
  return matching.by(
    (file) => `${file.hash} ${file.inode} ${file.modified}`,
    (photo) => (photo.unseenSince === null ? undefined : `${photo.hash} ${photo.inode} ${photo.fileModified}`),
  );
}

/** A drive that is back at its path no longer has the photos that were not found on it. */
function releaseNotFound({ db }: Library, pairs: Map<StoredFile, HashMatch>): void {
  const returned = [...pairs].flatMap(([file, photo]) =>
    photo.state === 'shown' && photo.unseenSince !== null && file.folderId === photo.folderId ? photo : [],
  );
  for (const [{ folderId, unseenSince }] of Map.groupBy(
    returned,
    (photo) => `${photo.folderId} ${photo.unseenSince}`,
  ).values())
    releaseDisplaced(db, folderId, unseenSince);
}

/** `retirePhoto` tries only a few candidates, so those among many identical files are paired with their later copies at once. */
function retireLeaving(library: Library): void {
  const { db } = library;
  const leaving = leavingPhotos(db);
  for (const { id } of leaving) retirePhoto(library, id);
  const waiting = leaving.filter(
    ({ id, trashed }) => !trashed && getKnownPhoto(db, id)?.state === 'gone' && hasSomethingToPassOn(db, id),
  );
  const lastFound = new Map(
    waiting.toSorted((a, b) => a.foundAt - b.foundAt).map(({ hash, foundAt }) => [hash, foundAt]),
  );
  const copies = photosWithHashes(db, [...lastFound.keys()]).filter(
    ({ id, state, unseenSince, hash, foundAt }) =>
      state === 'shown' && unseenSince === null && foundAt > Number(lastFound.get(hash)) && !wasEdited(db, id),
  );
  const hashOf = ({ hash }: KnownPhoto) => hash;
  for (const [photo, copy] of new Matching(waiting, copies).by(hashOf, hashOf).pairs) supersede(db, photo.id, copy.id);
}

/**
 * Sends every unsure file on to be read. They have been hashed where they could be. One with new bytes stays attached
 * to the photo that had its path, until reading shows whether it is that picture.
 */
export function match(library: Library): void {
  const { db } = library;
  if (unsureFiles(db).length === 0 && leavingPhotos(db).length === 0) return;
  db.write(['files', 'photos', 'marks'], () => {
    reconsiderCopies(db);
    const files = unsureFiles(db);
    const byBytes = pairByBytes(
      files,
      photosWithHashes(
        db,
        files.flatMap(({ hash }) => hash ?? []),
      ),
    );
    const pairs = new Map([...byBytes.pairs, ...followMovedFolders(db, byBytes.unpaired)]);

    const taken = new Set(pairs.values().map(({ id }) => id));
    for (const file of files) {
      const photo = pairs.get(file);
      const formerId = file.photoId && !taken.has(file.photoId) ? file.photoId : null;
      setWaiting(db, file.id, photo?.id ?? formerId);
      if (!photo) continue;
      relocatePhoto(db, photo.id, file);
      if (formerId) setLeaving(db, formerId);
    }
    releaseNotFound(library, pairs);
    retireLeaving(library);
    // An edit that was saved beside its photo may take the photo's name some scans after that was deleted.
    for (const [file, photo] of pairs) {
      if (pathKey(file) !== pathKey(photo)) for (const { id } of goneFromPath(db, file)) retirePhoto(library, id);
    }
    const removed = new Set(listRemovedRoots(db).map(({ id }) => id));
    const vacated = [...pairs].flatMap(([file, { unseenSince, folderId }]) =>
      unseenSince !== null && (byBytes.pairs.has(file) || removed.has(folderId)) ? folderId : [],
    );
    dropEmptiedFolders(db, new Set(vacated));
  });
}
