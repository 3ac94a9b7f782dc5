// What is kept of things that have left the library, and for how long.
import { DAY_MS } from '../../library/backups.ts';
import type { Db } from '../../library/db.ts';
import { deleteDescriptorsExcept } from '../../library/descriptors.ts';
import { forgetRoot, listRemovedRoots } from '../../library/folders.ts';
import { hasMarksSql, isMarkedSql } from '../../library/marks.ts';
import { forgetOutsidePictures } from '../../library/outside.ts';
import { IS_EXAMPLE } from '../../library/searches.ts';

const GRACE_MS = 30 * DAY_MS;

/** A deleted photo is kept for the grace period, and for good if it has marks, so that it can be shown and recognised. */
function wantedKeys(db: Db, now: number): string {
  return `WITH wanted AS (SELECT id, hash, picture_key FROM photos
      WHERE left_at IS NULL OR left_at > ${now - GRACE_MS} OR ${IS_EXAMPLE} OR state = 'gone' AND ${hasMarksSql(db)})
    SELECT hash FROM wanted UNION ALL SELECT picture_key FROM wanted WHERE picture_key != hash UNION ALL SELECT hash FROM outside_pictures
    UNION ALL SELECT picture_key FROM moments WHERE video_id IN (SELECT id FROM wanted)`;
}

/** Returns the picture keys whose thumbnails are still wanted. */
export function forgetExpired(db: Db, now: number): Set<string> {
  db.write([], () => {
    for (const { id, removedAt } of listRemovedRoots(db)) if (removedAt < now - GRACE_MS) forgetRoot(db, id);
    db.run(`DELETE FROM photos WHERE left_at < ? AND NOT ${isMarkedSql(db)} AND NOT ${IS_EXAMPLE}`, now - GRACE_MS);
    forgetOutsidePictures(db, now - DAY_MS);
    deleteDescriptorsExcept(db, wantedKeys(db, now));
  });
  return new Set(db.values<string>(wantedKeys(db, now)));
}
