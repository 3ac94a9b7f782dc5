import { videoTypes } from '../../shared/fileTypes.ts';
import type { Db } from './db.ts';

/** SQL about a row named `photos`. */
export const IS_VIDEO = `photos.type IN (${videoTypes.map((type) => `'${type}'`)})`;

/** Null for a photo, whose metadata is not looked at. */
export const DURATION = `CASE WHEN ${IS_VIDEO}
  THEN (SELECT fields ->> '$.video.duration' FROM photo_metadata WHERE photo_metadata.photo_id = photos.id) END`;

/** The second at which each video among these has its poster. Rounded up, or a player would show the frame before. */
export function posterTimes(db: Db, ids: number[]): Map<number, number> {
  // Every search asks, mostly about photos. The index of videos rules those out without reading their rows.
  const sql = `SELECT photos.id, fields ->> '$.video.posterAt' FROM json_each(?) AS asked
    CROSS JOIN photos INDEXED BY videos ON photos.id = asked.value AND ${IS_VIDEO}
    CROSS JOIN photo_metadata ON photo_id = photos.id`;
  const rows = db.tuples<[number, number | null]>(sql, JSON.stringify(ids));
  return new Map(Array.from(rows, ([id, seconds]) => [id, Math.ceil((seconds ?? 0) * 1000) / 1000]));
}

export const videoIds = (db: Db) => new Set(db.values<number>(`SELECT id FROM photos WHERE ${IS_VIDEO}`));
