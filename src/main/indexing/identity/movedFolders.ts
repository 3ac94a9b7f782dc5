// Finds offline folders again at a new path. One stray copy of an offline photo is only a copy; most of a folder is the folder.
import type { Db } from '../../library/db.ts';
import type { StoredFile } from '../../library/files.ts';
import { retireRoot } from '../../library/folders.ts';
import { type HashMatch, photosWithHashes } from '../../library/lineage.ts';
import { inheritMarks } from '../../library/marks.ts';
import { Matching } from '../../library/matching.ts';
import { cloneAsSuperseded, countUnseen, hashesFoundAgain, isUnseenAndEmpty } from '../../library/offline.ts';
import { inheritSidecars } from '../../library/sidecarStates.ts';
import { lastNameOf } from '../../library/subpaths.ts';
import { supersede } from './recognise.ts';

/** A file that has just been found, or a photo that an earlier scan made of one while the copying went on. */
type Arrival = StoredFile | HashMatch;

const isFile = (arrival: Arrival): arrival is StoredFile => 'sidecars' in arrival;
const isUnseen = ({ state, unseenSince }: HashMatch) => state === 'shown' && unseenSince !== null;

function pairWithArrivals(unseen: HashMatch[], arrivals: Arrival[]): [HashMatch, Arrival][] {
  const matching = new Matching(unseen, arrivals);
  const keys = [
    ({ hash, subpath, name }: Arrival) => `${hash} ${subpath}/${name}`,
    ({ hash, subpath, name }: Arrival) => `${hash} ${lastNameOf(subpath)}/${name}`,
    ({ hash, name }: Arrival) => `${hash} ${name}`,
    ({ hash }: Arrival) => `${hash}`,
  ];
  for (const key of keys) matching.by(key, key);
  return [...matching.pairs];
}

/** The pairs whose folder, or whose directory in it, has mostly turned up. */
function withMostOfTheirFolder(db: Db, pairs: [HashMatch, Arrival][]): [HashMatch, Arrival][] {
  return [...Map.groupBy(pairs, ([photo]) => photo.folderId)].flatMap(([folderId, ofFolder]) => {
    const counts = countUnseen(db, folderId);
    if (2 * ofFolder.length > counts.values().reduce((sum, count) => sum + count, 0)) return ofFolder;
    return [...Map.groupBy(ofFolder, ([photo]) => photo.subpath)].flatMap(([subpath, ofDirectory]) =>
      ofDirectory.length > 1 && 2 * ofDirectory.length > (counts.get(subpath) ?? 0) ? ofDirectory : [],
    );
  });
}

/** The old drive may yet return, and its file then has the marks too. */
function leaveMarksAtOldPath(db: Db, id: number): void {
  const cloneId = cloneAsSuperseded(db, id);
  inheritMarks(db, id, cloneId);
  inheritSidecars(db, id, cloneId);
}

/** Gives the unseen photo that each file is. */
export function followMovedFolders(db: Db, unpaired: { left: StoredFile[]; right: HashMatch[] }) {
  const pairs = new Map<StoredFile, HashMatch>();
  if (!unpaired.right.some(isUnseen)) return pairs;

  const hashes = new Set(unpaired.left.map(({ hash }) => hash));
  const photos = [
    ...unpaired.right,
    ...photosWithHashes(
      db,
      hashesFoundAgain(db).filter((hash) => !hashes.has(hash)),
    ),
  ];
  const unseen = photos.filter(isUnseen);
  // A copy that was there before the photo went out of sight is a backup, and not the photo. The earliest time counts.
  const since = new Map(
    unseen
      .toSorted((a, b) => Number(b.unseenSince) - Number(a.unseenSince))
      .map((photo) => [photo.hash, Number(photo.unseenSince)]),
  );
  const foundSince = photos.filter(
    (photo) => photo.state === 'shown' && !isUnseen(photo) && photo.foundAt >= (since.get(photo.hash) ?? Infinity),
  );

  const moved = withMostOfTheirFolder(db, pairWithArrivals(unseen, [...unpaired.left, ...foundSince]));
  for (const [photo, arrival] of moved) {
    if (isFile(arrival)) {
      pairs.set(arrival, photo);
      leaveMarksAtOldPath(db, photo.id);
    } else {
      supersede(db, photo.id, arrival.id);
    }
  }
  return pairs;
}

/** For folders that cannot return with their photos: their files were renamed away, or the user has removed them. */
export function dropEmptiedFolders(db: Db, folderIds: Iterable<number>): void {
  for (const id of folderIds) {
    if (!isUnseenAndEmpty(db, id)) continue;
    retireRoot(db, id);
    db.bump('folders');
  }
}
