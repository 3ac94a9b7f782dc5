// Which photos' sidecars are behind the library. Triggers note them, so that a kill loses none.
import { type Db, EACH } from './db.ts';
import { WAS_EDITED } from './marks.ts';

export function noteAllSidecarsStale(db: Db): void {
  db.run(`INSERT INTO stale_sidecars (photo_id) SELECT id FROM visible_photos AS photos WHERE ${WAS_EDITED}`);
}

/** Those that can be written now, and a mark to pass to `noteSidecarsWritten`. */
export function staleSidecars(db: Db): { photoIds: number[]; upTo: number } {
  return {
    upTo: db.count('SELECT max(sequence) FROM stale_sidecars'),
    photoIds: db.values(
      'SELECT DISTINCT photo_id FROM writing_sidecars, stale_sidecars CROSS JOIN visible_photos ON id = photo_id WHERE online',
    ),
  };
}

/** An edit made after `upTo` stays noted. */
export function noteSidecarsWritten(db: Db, photoIds: number[], upTo: number): void {
  db.run(`DELETE FROM stale_sidecars WHERE photo_id IN ${EACH} AND sequence <= ?`, JSON.stringify(photoIds), upTo);
}

export function photosWorthASidecar(db: Db): number[] {
  return db.values(
    `SELECT id FROM visible_photos AS photos WHERE rating OR rating_edited
       OR id IN (SELECT photo_id FROM photo_tags) OR id IN (SELECT photo_id FROM dismissed_keywords)`,
  );
}

/** For tags about to be written: reading them back must not restore one that has been taken off meanwhile. */
export function dismissCurrentTags(db: Db, photoIds: number[]): void {
  db.run(
    `INSERT OR IGNORE INTO dismissed_keywords SELECT photo_id, path FROM photo_tags JOIN tags ON id = tag_id WHERE photo_id IN ${EACH}`,
    JSON.stringify(photoIds),
  );
}
