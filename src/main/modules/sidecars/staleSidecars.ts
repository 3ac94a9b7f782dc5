// Which photos' sidecars are behind the library. Triggers note them, so that a kill loses none.
import { type Db, EACH } from '../../library/db.ts';
import { wasEditedSql } from '../../library/marks.ts';

/** Also after undo, which leaves no other trace. */
const HOLDS_CORRECTIONS = "id IN (SELECT photo_id FROM sidecars WHERE corrections -> 'written' != '{}')";

export function noteAllSidecarsStale(db: Db): void {
  db.run(
    `INSERT INTO stale_sidecars (photo_id) SELECT id FROM visible_photos AS photos WHERE ${wasEditedSql(db)} OR ${HOLDS_CORRECTIONS}`,
  );
}

/** Those that can be written now, each with the sequence number of its latest change. */
export function staleSidecars(db: Db): { photoId: number; sequence: number }[] {
  return db.all(
    `SELECT photo_id AS photoId, max(sequence) AS sequence FROM writing_sidecars, stale_sidecars
     CROSS JOIN visible_photos ON id = photo_id WHERE online GROUP BY photo_id`,
  );
}

/** A sequence number to pass to `noteSidecarsWritten`. */
export function lastStaleSequence(db: Db): number {
  return db.count('SELECT max(sequence) FROM stale_sidecars');
}

/** An edit made after `upTo` stays noted. */
export function noteSidecarsWritten(db: Db, photoIds: number[], upTo: number): void {
  db.run(`DELETE FROM stale_sidecars WHERE photo_id IN ${EACH} AND sequence <= ?`, JSON.stringify(photoIds), upTo);
}

export function photosWorthASidecar(db: Db): number[] {
  return db.values(
    `SELECT id FROM visible_photos AS photos WHERE rating OR rating_edited OR picked OR picked_edited
       OR id IN (SELECT photo_id FROM photo_tags) OR id IN (SELECT photo_id FROM dismissed_keywords)
       OR id IN (SELECT photo_id FROM corrections) OR ${HOLDS_CORRECTIONS}`,
  );
}

/** For tags about to be written: reading them back must not restore one that has been taken off meanwhile. */
export function dismissCurrentTags(db: Db, photoIds: number[]): void {
  db.run(
    `INSERT OR IGNORE INTO dismissed_keywords SELECT photo_id, path, key FROM photo_tags JOIN tags ON id = tag_id WHERE photo_id IN ${EACH}`,
    JSON.stringify(photoIds),
  );
}

/** Any picture named like a RAW reads its `a.xmp` too, stacked with it or not, and must not take from it what the user gave the RAW alone. */
export function shieldSidecarSharers(db: Db, photoIds: number[]): void {
  const pairs = `photos AS raw CROSS JOIN photos AS other ON raw.type = 'raw' AND other.type != 'raw'
    AND other.folder_id = raw.folder_id AND other.subpath = raw.subpath AND other.sort_key = raw.sort_key`;
  const ids = JSON.stringify(photoIds);
  db.run(
    `INSERT OR IGNORE INTO dismissed_keywords SELECT other.id, path, key FROM ${pairs}
       CROSS JOIN photo_tags ON photo_id = raw.id JOIN tags ON tags.id = tag_id WHERE raw.id IN ${EACH}`,
    ids,
  );
  for (const mark of ['rating', 'picked'])
    db.run(
      `UPDATE photos SET ${mark}_edited = 1 WHERE id IN (SELECT other.id FROM ${pairs} WHERE raw.id IN ${EACH} AND other.${mark} != raw.${mark})`,
      ids,
    );
}
