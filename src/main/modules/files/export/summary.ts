import type { ExportSummary } from '../../../../shared/contract/exports.ts';
import { type Db, EACH_PHOTO } from '../../../library/db.ts';
import { getPhotos } from '../../../library/listing.ts';
import { FILE_HOLDS_POSITION, FILE_MAY_HOLD_ROUTE } from '../../../library/metadata.ts';
import { withStackMembers } from '../../../library/stacks.ts';
import { IS_VIDEO } from '../../../library/videos.ts';
import { peopleAmongTags } from './privacy.ts';
import { coversAmong } from './shots.ts';

/** A position that the user has removed is still in the file, and one that they have set goes into its sidecar. */
const HOLDS_POSITION = `${FILE_HOLDS_POSITION}
  OR EXISTS (SELECT 1 FROM photo_metadata WHERE photo_id = photos.id AND latitude IS NOT NULL)
  OR EXISTS (SELECT 1 FROM sidecars WHERE photo_id = photos.id AND metadata ->> '$.gps.lat' IS NOT NULL)`;

/** A name that the user has taken off may still be in the file. One that they gave is only in a sidecar that was written. */
function countWithNames(db: Db, ids: string): number {
  const holders = db.all<{ path: string; ids: string }>(
    `WITH asked AS (SELECT value AS id FROM json_each(?))
     SELECT path, json_group_array(id) AS ids FROM (
       SELECT asked.id, path FROM asked CROSS JOIN photo_tags ON photo_id = asked.id CROSS JOIN tags ON tags.id = tag_id
         WHERE imported
       UNION ALL SELECT id, path FROM asked CROSS JOIN dismissed_keywords ON photo_id = id
       UNION ALL SELECT asked.id, value FROM asked CROSS JOIN sidecars ON photo_id = asked.id
         CROSS JOIN json_each(metadata, '$.keywords') WHERE left_behind IS NULL
     ) GROUP BY path`,
    ids,
  );
  if (holders.length === 0) return 0;
  const { namesPerson } = peopleAmongTags(db);
  return new Set(holders.flatMap(({ path, ids }): number[] => (namesPerson(path) ? JSON.parse(ids) : []))).size;
}

export function summariseExport(db: Db, ids: number[], oldestFirst: boolean): ExportSummary {
  const covers = coversAmong(db, ids, { oldestFirst });
  const [first] = getPhotos(db, covers.slice(0, 1));
  const [counts] = db.all<Pick<ExportSummary, 'offline' | 'rejected'>>(
    `SELECT total(NOT online) AS offline, total(rating < 0) AS rejected FROM ${EACH_PHOTO}`,
    JSON.stringify(covers),
  );
  const files = JSON.stringify(withStackMembers(db, covers));
  const [originals] = db.all<Omit<ExportSummary['originals'], 'withNames'>>(
    `SELECT count(*) AS files, total(bytes) AS bytes, total(${HOLDS_POSITION}) AS withPosition,
       total(${IS_VIDEO} AND ${FILE_MAY_HOLD_ROUTE}) AS withRoute FROM ${EACH_PHOTO}`,
    files,
  );
  return { first: first ?? null, ...counts, originals: { ...originals, withNames: countWithNames(db, files) } };
}
