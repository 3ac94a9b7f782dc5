// Stacks of frames: the bursts that indexing found, under what the user has stacked, unstacked and chosen as covers.

import { randomInt } from 'node:crypto';
import type { Filter } from '../../../shared/contract/browse.ts';
import type { FrameStack } from '../../../shared/contract/culling.ts';
import { type Db, EACH } from '../../library/db.ts';
import { conditionOf } from '../../library/filters.ts';
import { IS_PICKED, IS_WANTED } from '../../library/marks.ts';
import { withStackMembers } from '../../library/stacks.ts';

const UNSTACKED = 0;

/** A burst's number is negative, to keep it apart from those of manual stacks. */
const FRAMES = `(
  SELECT photo_id AS id, stack, 'manual' AS kind, NULL AS merit FROM manual_stacks WHERE stack != ${UNSTACKED}
  UNION ALL SELECT photo_id, -first_id, kind, merit FROM burst_frames WHERE photo_id NOT IN (SELECT photo_id FROM manual_stacks)
) AS frames CROSS JOIN visible_photos AS photos USING (id)`;

/** The facets spare a look into each frame's metadata, unless they are behind it. */
const IS_LABELLED = `iif(id IN (SELECT photo_id FROM stale_texts),
  (SELECT label IS NOT NULL FROM photo_metadata WHERE photo_id = photos.id),
  id IN (SELECT photo_id FROM photo_facets WHERE label IS NOT NULL))`;

/** What the user has folded by hand stays folded, whatever its stars. */
const STAYS_ON_SHOW = `iif(kind = 'manual', ${IS_PICKED}, ${IS_WANTED} OR rating = 0 AND ${IS_LABELLED})`;

const COVER_ORDER = `rating < 0, chosen_at DESC, picked DESC, rating DESC, favourite DESC, ${IS_LABELLED} DESC,
  online DESC, damaged, merit DESC, taken_at, name`;

export function listStacks(db: Db, filter: Filter, ids?: number[]): FrameStack[] {
  const { sql, params } = conditionOf(db, filter);
  const holdsOne = ids
    ? `frames.stack IN (SELECT stack FROM ${FRAMES} WHERE id IN (SELECT value FROM json_each(@frames)))`
    : '1';
  const json = db.value<string>(
    `SELECT json_group_array(json(stack)) FROM (
       SELECT json_object('kind', kind, 'ids', json_group_array(id ORDER BY ${COVER_ORDER}),
         'wanted', json_group_array(id) FILTER (WHERE ${STAYS_ON_SHOW}), 'rejected', json_group_array(id) FILTER (WHERE rating < 0),
         'suggested', json_group_array(id ORDER BY damaged, merit DESC, taken_at, name) FILTER (WHERE merit >= 0 OR kind = 'bracket') ->> 0) AS stack
       FROM ${FRAMES} LEFT JOIN stack_covers ON stack_covers.photo_id = id
       WHERE ${holdsOne} AND ${sql} GROUP BY frames.stack HAVING count(*) > 1)`,
    { ...params, frames: JSON.stringify(ids ?? []) },
  );
  return JSON.parse(json ?? '[]');
}

/** Those of the photos that share a stack with another. */
function stackedAmong(db: Db, ids: number[]): number[] {
  return db.values(
    `SELECT id FROM (SELECT id, count(*) OVER (PARTITION BY stack) AS frames FROM ${FRAMES}) WHERE frames > 1 AND id IN ${EACH}`,
    JSON.stringify(ids),
  );
}

/** RAWs and movies go along, so that the stack holds whether or not they are shown with their covers. */
function moveToStack(db: Db, ids: number[], stack: number): void {
  const json = JSON.stringify(withStackMembers(db, ids));
  db.run('REPLACE INTO manual_stacks SELECT value, ? FROM json_each(?)', stack, json);
  db.run(`DELETE FROM stack_covers WHERE photo_id IN ${EACH}`, json);
}

/** The number is random, so that stacks from another library's export can be merged as they are. */
export const makeStack = (db: Db, ids: number[]): void => moveToStack(db, ids, randomInt(1, 2 ** 48));

export function leaveStacks(db: Db, ids: number[]): number {
  const stacked = stackedAmong(db, ids);
  moveToStack(db, stacked, UNSTACKED);
  return stacked.length;
}

/** False for a photo that is in no stack. */
export function chooseCover(db: Db, id: number): boolean {
  if (stackedAmong(db, [id]).length === 0) return false;
  const latest = db.count('SELECT max(chosen_at) FROM stack_covers');
  db.run('REPLACE INTO stack_covers VALUES (?, ?)', id, Math.max(Date.now(), latest + 1));
  return true;
}
