// Picks and rejections. A photo has at most one of the two.
import type { Filter } from '../../../shared/contract/browse.ts';
import type { Flag } from '../../../shared/contract/culling.ts';
import { REJECTED } from '../../../shared/limits.ts';
import { type Db, EACH } from '../../library/db.ts';
import { idsMatching } from '../../library/listing.ts';
import { IS_WANTED, setMark } from '../../library/marks.ts';
import { stacksToRemove } from '../../library/stacks.ts';

const FLAG = `CASE WHEN rating < 0 THEN 'rejected' WHEN picked THEN 'picked' ELSE 'none' END`;

const among = (db: Db, ids: number[], condition: string) =>
  db.values<number>(`SELECT id FROM photos WHERE id IN ${EACH} AND ${condition}`, JSON.stringify(ids));

/** Those photos, with the files that would go to the trash along with them, of which any is wanted. */
function withWantedFiles(db: Db, ids: number[]): Set<number> {
  const stacks = stacksToRemove(db, ids);
  const wanted = new Set(among(db, stacks.flat(), IS_WANTED));
  return new Set(stacks.filter((stack) => stack.some((id) => wanted.has(id))).flat());
}

/** A rejection would reach the RAW or movie behind a photo, so their marks count too. */
export function unwantedAmong(db: Db, ids: number[]): number[] {
  const unmarked = among(db, ids, `NOT ${IS_WANTED}`);
  const spared = withWantedFiles(db, unmarked);
  return unmarked.filter((id) => !spared.has(id));
}

/** A RAW or a movie may lie behind two photos, and is not rejected while one of them stands. */
export const withoutCoverLeft = (db: Db, ids: number[]) =>
  among(
    db,
    ids,
    `NOT EXISTS (SELECT 1 FROM stack_members CROSS JOIN visible_photos AS cover ON cover.id = cover_id
       WHERE member_id = photos.id AND cover.rating >= 0)`,
  );

function reject(db: Db, ids: number[]): void {
  const sql = `REPLACE INTO stars_before_rejection SELECT id, rating FROM photos WHERE id IN ${EACH} AND rating > 0`;
  db.run(sql, JSON.stringify(ids));
  setMark(db, 'rating', ids, REJECTED);
}

function giveStarsBack(db: Db, ids: number[]): void {
  const rejected = db.all<{ stars: number; ids: string }>(
    `SELECT coalesce(stars, 0) AS stars, json_group_array(id) AS ids FROM photos LEFT JOIN stars_before_rejection ON photo_id = id
     WHERE id IN ${EACH} AND rating < 0 GROUP BY 1`,
    JSON.stringify(ids),
  );
  for (const { stars, ids } of rejected) setMark(db, 'rating', JSON.parse(ids), stars);
}

/** Returns how many photos differ from before. */
export function setFlag(db: Db, ids: number[], flag: Flag): number {
  const changed = among(db, ids, `${FLAG} != '${flag}'`);
  if (flag === 'rejected') reject(db, changed);
  else giveStarsBack(db, changed);
  if (flag === 'picked') setMark(db, 'picked', changed, 1);
  else setMark(db, 'picked', among(db, changed, 'picked'), 0);
  return changed.length;
}

/** A JPEG may have been rejected apart from its RAW, by another program or before the two were shown as one. */
export function rejectedPhotos(db: Db, filter: Filter): { ids: number[]; spared: number[] } {
  const rejected = idsMatching(db, { ...filter, rejected: true });
  const spared = withWantedFiles(db, rejected);
  return { ids: rejected.filter((id) => !spared.has(id)), spared: rejected.filter((id) => spared.has(id)) };
}
