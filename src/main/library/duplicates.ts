// What finding and settling duplicates reads of the library.
import { type Db, EACH } from './db.ts';
import { arePair } from './filters.ts';

/** Sets of photos with one hash, each in the order of its ids. */
export function identicalPhotos(db: Db): number[][] {
  const sets = db.values<string>(
    `SELECT json_group_array(id) FROM visible_photos
     WHERE hash IN (SELECT hash FROM photos GROUP BY hash HAVING count(*) > 1) GROUP BY hash HAVING count(*) > 1`,
  );
  return sets.map((ids) => (JSON.parse(ids) as number[]).sort((a, b) => a - b));
}

export function idsByDate(db: Db): number[] {
  const ordered = 'SELECT id FROM visible_photos ORDER BY taken_at, name LIMIT -1';
  return JSON.parse(db.value<string>(`SELECT json_group_array(id) FROM (${ordered})`) ?? '[]');
}

/** Also of photos that have just left, since a search may still be under way. */
export function getShots<Shot>(db: Db, ids: number[]): Shot[] {
  const json = db.value<string>(
    `SELECT json_group_array(json_object('id', id, 'hash', hash, 'name', name, 'subpath', subpath, 'type', type,
       'width', width, 'height', height, 'bytes', bytes, 'inode', CAST(inode AS INTEGER), 'damaged', damaged, 'dated', unixepoch(taken_at),
       'captured', unixepoch(facts ->> 'takenAt'), 'camera', facts ->> 'camera', 'exposureTime', facts ->> '$.exposure.seconds',
       'notes', (facts ->> 'caption' IS NOT NULL) + (facts ->> 'gps' IS NOT NULL),
       'hasRaw', EXISTS (SELECT 1 FROM visible_photos AS other WHERE ${arePair('other', 'photos')})))
     FROM photos CROSS JOIN photo_facts ON photo_id = id WHERE id IN ${EACH}`,
    JSON.stringify(ids),
  );
  return JSON.parse(json ?? '[]');
}

export function offlinePhotos(db: Db): Set<number> {
  return new Set(db.values<number>('SELECT id FROM photos WHERE NOT online'));
}

/** A favourite counts for more than five stars. */
export function esteemByPhoto(db: Db): Map<number, number> {
  return new Map(
    db.tuples<[number, number]>('SELECT id, rating + 10 * favourite FROM photos WHERE rating OR favourite'),
  );
}

/** Whether one of `others` is the RAW or the JPEG that the camera wrote beside this photo. */
export function isPairedWithAny(db: Db, id: number, others: number[]): boolean {
  return (
    db.count(
      `SELECT count(*) FROM photos AS one, photos AS other
     WHERE one.id = ? AND other.id IN ${EACH} AND (${arePair('one', 'other')} OR ${arePair('other', 'one')})`,
      id,
      JSON.stringify(others),
    ) > 0
  );
}
