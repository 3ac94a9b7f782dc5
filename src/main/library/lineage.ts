// Finds the photos that a file may be, and the files that a photo may have become.
import type { FileType } from '../../shared/contract/browse.ts';
import { type Db, EACH } from './db.ts';
import { isMarkedSql, wasEditedSql } from './marks.ts';
import { sortKeyOf } from './photos.ts';
import { isWithin } from './subpaths.ts';

/** What tells one photo from another, as known of a photo or just read from a file. */
export interface PhotoIdentity {
  folderId: number;
  subpath: string;
  name: string;
  inode: number;
  /** Null where it was not recorded, and 0 on a file system that keeps no birth times. */
  born: number | null;
  foundAt: number;
  leftAt?: number | null;
  hash: string;
  pixelChecksum: number | null;
  codedChecksum: number | null;
  capturedAt: string | null;
  type: FileType;
  width: number;
  height: number;
  bytes: number;
  damaged: number;
}

export interface KnownPhoto extends PhotoIdentity {
  id: number;
  state: 'shown' | 'leaving' | 'gone' | 'superseded';
  trashed: number;
  metadataVersion: number;
}

/** A photo with some file's content, which that file may therefore be. */
export interface HashMatch extends KnownPhoto {
  /** Since when it cannot be seen on disk: its drive is away, or its folder was removed from the library. */
  unseenSince: number | null;
  /** Of the file that it is attached to, if any. */
  fileId: number | null;
  fileHash: string | null;
  fileModified: number | null;
}

const COLUMNS = `photos.id, photos.state, trashed, metadata_version AS metadataVersion, photos.folder_id AS folderId, photos.subpath, photos.name, photos.inode,
  photos.born, photos.found_at AS foundAt, left_at AS leftAt, photos.hash, pixel_checksum AS pixelChecksum, coded_checksum AS codedChecksum,
  captured_at AS capturedAt, type, width, height, photos.bytes, damaged`;

/** A burst, or a card whose clock was never set, can share one hint among thousands. */
const MAX_CANDIDATES_PER_HINT = 12;

export function getKnownPhoto(db: Db, id: number): KnownPhoto | undefined {
  return db.get(`SELECT ${COLUMNS} FROM photos WHERE id = ?`, id);
}

export function isHashKnown(db: Db, hash: string): boolean {
  return db.value('SELECT 1 FROM photos WHERE hash = ?', hash) !== undefined;
}

/**
 * Those of release 0.1.0 that have not been read since, as when they are offline or missing. One that was trashed, or
 * that only that release's JSON export tells of, is not known by its pixels anyway.
 */
export function hasPhotosWithoutChecksum(db: Db): boolean {
  const sql = `SELECT 1 FROM photos INDEXED BY photos_without_checksum
    WHERE metadata_version = 1 AND coded_checksum IS NULL AND type IN ('jpeg', 'heic') AND trashed = 0 AND bytes > 0`;
  return db.value(sql) !== undefined;
}

/** Those that are on show come first, and then those that left most recently. */
export function photosWithHashes(db: Db, hashes: string[]): HashMatch[] {
  return db.all(
    `SELECT ${COLUMNS}, coalesce(offline_since, removed_at) AS unseenSince,
       files.id AS fileId, files.hash AS fileHash, modified AS fileModified
     FROM photos LEFT JOIN files ON photo_id = photos.id LEFT JOIN folders ON folders.id = photos.folder_id
     WHERE photos.hash IN ${EACH} ORDER BY left_at DESC NULLS FIRST, photos.id`,
    JSON.stringify([...new Set(hashes)]),
  );
}

const HINTS = {
  photos_by_path: 'folder_id = @folderId AND subpath = @subpath AND sort_key = @sortKey AND name = @name',
  photos_by_hash: 'hash = @hash',
  photos_by_inode: 'inode = nullif(@inode, 0)',
  photos_by_pixels: 'pixel_checksum = @pixelChecksum',
  photos_by_coding: 'coded_checksum = @codedChecksum',
  photos_by_capture: `captured_at >= @second AND captured_at < @second || '~'`,
};

const sharingAHint = (condition: string) =>
  Object.entries(HINTS)
    .map(
      ([index, hint]) => `SELECT * FROM (SELECT ${COLUMNS} FROM photos INDEXED BY ${index}
        WHERE ${hint} AND ${condition} LIMIT ${MAX_CANDIDATES_PER_HINT})`,
    )
    .join(' UNION ALL ');

const CANDIDATES = {
  gone: sharingAHint("state = 'gone'"),
  shown: sharingAHint(`state = 'shown' AND online AND folder_id IN (SELECT id FROM folders WHERE removed_at IS NULL)`),
};

/** The photos that share a path, their bytes, an inode, their pixels or a capture time with `identity`, in that order. */
export function photosSharingAHint(db: Db, state: keyof typeof CANDIDATES, identity: PhotoIdentity): KnownPhoto[] {
  const second = identity.capturedAt?.slice(0, 19) ?? null;
  const found = db.all<KnownPhoto>(CANDIDATES[state], { ...identity, sortKey: sortKeyOf(identity.name), second });
  return [...new Map(found.map((photo) => [photo.id, photo])).values()];
}

export function goneFromPath(
  db: Db,
  { folderId, subpath, name }: Pick<PhotoIdentity, 'folderId' | 'subpath' | 'name'>,
) {
  return db.all<KnownPhoto>(`SELECT ${COLUMNS} FROM photos WHERE ${HINTS.photos_by_path} AND state = 'gone'`, {
    ...{ folderId, subpath, name },
    sortKey: sortKeyOf(name),
  });
}

export function leavingPhotos(db: Db): KnownPhoto[] {
  return db.all(`SELECT ${COLUMNS} FROM photos WHERE state = 'leaving'`);
}

export function setLeaving(db: Db, id: number): void {
  db.run("UPDATE photos SET state = 'leaving' WHERE id = ? AND state = 'shown'", id);
}

/** Whether another photo would gain anything by superseding this one: marks, or its date. */
export function hasSomethingToPassOn(db: Db, id: number): boolean {
  return (
    db.value(`SELECT 1 FROM photos WHERE id = ? AND (captured_at IS NULL OR ${isMarkedSql(db)})`, id) !== undefined
  );
}

export function wasEdited(db: Db, id: number): boolean {
  return db.value(`SELECT 1 FROM photos WHERE id = ? AND ${wasEditedSql(db)}`, id) !== undefined;
}

/** A directory and all below it. `onlyWithFile` leaves out the photos of a drive that another has displaced. */
export interface DirectoryTree {
  folderId: number;
  subpath: string;
  onlyWithFile: boolean;
}

export function photosWithin(db: Db, tree: DirectoryTree): KnownPhoto[] {
  return db.all(
    `SELECT ${COLUMNS} FROM photos WHERE folder_id = @folderId AND ${isWithin('subpath', '@subpath')} AND state = 'shown'
       AND (NOT @onlyWithFile OR EXISTS (SELECT 1 FROM files WHERE photo_id = photos.id))`,
    { ...tree, onlyWithFile: Number(tree.onlyWithFile) },
  );
}
