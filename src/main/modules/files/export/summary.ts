import type { ExportSummary } from '../../../../shared/contract/exports.ts';
import type { Db } from '../../../library/db.ts';
import { getPhotos } from '../../../library/listing.ts';
import { FILE_HOLDS_POSITION } from '../../../library/metadata.ts';
import { withStackMembers } from '../../../library/stacks.ts';
import { coversAmong } from './shots.ts';

const ASKED = 'json_each(?) AS asked CROSS JOIN photos ON photos.id = asked.value';

/** A position that the user has removed is still in the file, and one that they have set goes into its sidecar. */
const HOLDS_POSITION = `${FILE_HOLDS_POSITION}
  OR EXISTS (SELECT 1 FROM photo_metadata WHERE photo_id = photos.id AND latitude IS NOT NULL)
  OR EXISTS (SELECT 1 FROM sidecars WHERE photo_id = photos.id AND metadata ->> '$.gps.lat' IS NOT NULL)`;

export function summariseExport(db: Db, ids: number[], oldestFirst: boolean): ExportSummary {
  const covers = coversAmong(db, ids, { oldestFirst });
  const [first] = getPhotos(db, covers.slice(0, 1));
  const [counts] = db.all<Pick<ExportSummary, 'offline' | 'rejected'>>(
    `SELECT total(NOT online) AS offline, total(rating < 0) AS rejected FROM ${ASKED}`,
    JSON.stringify(covers),
  );
  const [originals] = db.all<ExportSummary['originals']>(
    `SELECT count(*) AS files, total(bytes) AS bytes, total(${HOLDS_POSITION}) AS withPosition FROM ${ASKED}`,
    JSON.stringify(withStackMembers(db, covers)),
  );
  return { first: first ?? null, ...counts, originals };
}
