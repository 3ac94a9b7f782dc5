// The questions that tell a moved photo from a new one.
import type { Db } from './db.ts';
import type { StoredFile } from './files.ts';
import { IS_MARKED, WAS_EDITED } from './marks.ts';

/** A photo with some file's content, which that file may therefore be. */
export interface Namesake {
  id: number;
  folderId: number;
  subpath: string;
  name: string;
  state: 'shown' | 'leaving' | 'gone' | 'succeeded';
  /** Of its file when last seen. */
  inode: number;
  /** Whether it cannot be seen on disk: its drive is unplugged or its folder removed from the library. */
  outOfSight: number;
  /** Of the file that it is attached to, if any. */
  fileId: number | null;
  fileHash: string | null;
  fileModified: number | null;
}

/** Those that left most recently come first. */
export function photosWithHash(db: Db, hash: string): Namesake[] {
  return db.all(
    `SELECT photos.id, photos.folder_id AS folderId, photos.subpath, photos.name, photos.state,
       NOT photos.online OR removed_at IS NOT NULL AS outOfSight,
       files.id AS fileId, files.hash AS fileHash, photos.inode, modified AS fileModified
     FROM photos LEFT JOIN files ON photo_id = photos.id LEFT JOIN folders ON folders.id = photos.folder_id
     WHERE photos.hash = ? ORDER BY left_at DESC NULLS FIRST, photos.id`,
    hash,
  );
}

export function isAtPathOf(photo: Namesake, file: StoredFile): boolean {
  return photo.folderId === file.folderId && photo.subpath === file.subpath && photo.name === file.name;
}

export function leavingPhotos(db: Db): number[] {
  return db.values("SELECT id FROM photos WHERE state = 'leaving'");
}

export function markLeaving(db: Db, id: number): void {
  db.run("UPDATE photos SET state = 'leaving' WHERE id = ? AND state = 'shown'", id);
}

/**
 * Where a photo was moved by copy and delete with a scan in between, the copy: a later arrival with the same
 * content, which the user has not begun to treat as a photo of its own.
 */
export function heirOf(db: Db, id: number): number | undefined {
  return db.value(
    `WITH original AS (SELECT * FROM photos WHERE id = ? AND ${IS_MARKED})
     SELECT photos.id FROM original CROSS JOIN visible_photos AS photos ON photos.hash = original.hash
     WHERE photos.state = 'shown' AND photos.found_at > original.found_at AND NOT ${WAS_EDITED}
     ORDER BY photos.name = original.name DESC, photos.found_at DESC`,
    id,
  );
}
