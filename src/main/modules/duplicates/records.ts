// What finding and settling duplicates reads of the library.

import { type Db, EACH } from '../../library/db.ts';
import { IS_PICKED } from '../../library/marks.ts';
import { kindsCovered } from '../../library/stacks.ts';

/** Sets of photos with one value in this column, each in the order of its ids. */
function photosSharing(db: Db, column: 'hash' | 'coded_checksum'): number[][] {
  const sets = db.values<string>(
    `SELECT json_group_array(id) FROM visible_photos
     WHERE ${column} IN (SELECT ${column} FROM photos GROUP BY 1 HAVING count(*) > 1) GROUP BY ${column} HAVING count(*) > 1`,
  );
  return sets.map((ids) => (JSON.parse(ids) as number[]).sort((a, b) => a - b));
}

export const identicalPhotos = (db: Db) => photosSharing(db, 'hash');

/** Their files differ at most in metadata and previews. */
export const photosCodedAlike = (db: Db) => photosSharing(db, 'coded_checksum');

export const photoCount = (db: Db): number => db.count('SELECT count(*) FROM photos');

export function idsByDate(db: Db): number[] {
  const ordered = 'SELECT id FROM visible_photos ORDER BY taken_at, name LIMIT -1';
  return JSON.parse(db.value<string>(`SELECT json_group_array(id) FROM (${ordered})`) ?? '[]');
}

/** What a file or its sidecar says, and no other can inherit. Programs round a position to about ten metres. */
const NOTES = ['caption', 'title', 'creator', 'copyright', `round(latitude, 4) || ' ' || round(longitude, 4)`];

/** Also of photos that have just left, since a search may still be under way. */
export function getShots<Shot>(db: Db, ids: number[]): Shot[] {
  const json = db.value<string>(
    `SELECT json_group_array(json_object('id', id, 'hash', hash, 'pictureKey', picture_key, 'name', name, 'subpath', subpath, 'type', type,
       'root', coalesce((SELECT path FROM folders WHERE folders.id = folder_id), ''),
       'width', width, 'height', height, 'bytes', bytes, 'inode', CAST(inode AS INTEGER), 'damaged', damaged, 'dated', unixepoch(taken_at),
       'captured', unixepoch(capture_time), 'camera', camera, 'exposureTime', exposure_seconds,
       'notes', ${NOTES.map((note) => `(${note} IS NOT NULL)`).join(' + ')},
       'hasRaw', json_array_length(${kindsCovered(db, ['raw'])})))
     FROM photos CROSS JOIN photo_metadata ON photo_id = id WHERE id IN ${EACH}`,
    JSON.stringify(ids),
  );
  return JSON.parse(json ?? '[]');
}

/** What proving a group of copies needs to know besides the shots. */
export interface StoredCopy {
  id: number;
  online: number;
  /** In milliseconds. */
  modified: number;
  /** Its notes, its capture time and whether it names a camera, each null where it says nothing. */
  statements: unknown[];
}

/** In the order of `ids`, without those that have left. */
export function getCopies(db: Db, ids: number[]): StoredCopy[] {
  const rows = db.values<string>(
    `SELECT json_object('id', photos.id, 'online', online,
       'modified', (SELECT modified FROM files WHERE files.photo_id = photos.id),
       'statements', json_array(${NOTES}, unixepoch(capture_time), nullif(camera IS NOT NULL, 0)))
     FROM json_each(?) AS asked CROSS JOIN visible_photos AS photos ON photos.id = asked.value
       CROSS JOIN photo_metadata ON photo_id = photos.id ORDER BY asked.key`,
    JSON.stringify([...new Set(ids)]),
  );
  return rows.map((row) => JSON.parse(row));
}

export function offlinePhotos(db: Db): Set<number> {
  return new Set(db.values<number>('SELECT id FROM photos WHERE NOT online'));
}

/** A favourite or a pick counts for more than five stars. */
export function userScores(db: Db): Map<number, number> {
  return new Map(
    db.tuples<[number, number]>(
      `SELECT id, rating + 10 * (favourite OR ${IS_PICKED}) FROM photos WHERE rating OR favourite OR picked`,
    ),
  );
}
