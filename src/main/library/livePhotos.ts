// A live photo has a short movie: in a file of its own, stacked behind it (Apple), or inside its file (Google, Samsung).
import type { Db } from './db.ts';

const WITH_MOTION = "photo_facts INDEXED BY photo_facts_with_motion WHERE facts ->> 'hasMotion'";

/** SQL about a row named `photos`: its own file holds a movie. */
export const HAS_MOTION = `EXISTS (SELECT 1 FROM ${WITH_MOTION} AND photo_id = photos.id)`;

/** The movies that are stacked behind a photo. There is one, unless it lies there under two extensions. */
export const moviesOf = (db: Db, id: number) =>
  db.values<number>("SELECT member_id FROM stack_members WHERE cover_id = ? AND kind = 'live'", id);

/** For each live photo, or each of these, the hashes of the files that hold its motion. Equal text is equal motion. */
export function motionHashes(db: Db, ids?: number[]): Map<number, string> {
  const among = (column: string) => (ids ? `AND ${column} IN (SELECT value FROM json_each(@ids))` : '');
  const sql = `SELECT live_id, group_concat(DISTINCT hash ORDER BY hash) FROM (
      SELECT cover_id AS live_id, member_id AS id FROM stack_members WHERE kind = 'live' ${among('cover_id')}
      UNION ALL SELECT photo_id, photo_id FROM ${WITH_MOTION} ${among('photo_id')}
    ) CROSS JOIN photos USING (id) GROUP BY live_id`;
  return new Map(db.tuples<[number, string]>(sql, ids ? { ids: JSON.stringify(ids) } : {}));
}
