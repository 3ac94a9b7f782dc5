// Files that are listed as one photo. Stacks are stored whatever the settings, which say only whether they are collapsed.
import type { StackKind } from '../../shared/contract/browse.ts';
import type { Scope } from '../compute/scope.ts';
import { type Db, EACH } from './db.ts';
import { readSetting } from './settings.ts';
import { type Located, pathOf } from './subpaths.ts';

/** The kinds of stack whose members are hidden behind their cover, and are marked, exported and trashed with it. */
export function collapsedKinds(db: Db): StackKind[] {
  return readSetting(db, 'pairRawWithJpeg') ? ['live', 'raw'] : ['live'];
}

const ofKinds = (kinds: StackKind[]) => `FROM stack_members WHERE kind IN (${kinds.map((kind) => `'${kind}'`)})`;

/** For a look-up by photo. The plus keeps SQLite from going through all stacks of these kinds instead. */
const isAmong = (kinds: StackKind[]) => `+kind IN (${kinds.map((kind) => `'${kind}'`)})`;

/** A library without stacks is spared a look-up for each photo. */
const hasStacks = (db: Db, kinds: StackKind[]) => db.value(`SELECT 1 ${ofKinds(kinds)}`) !== undefined;

/**
 * SQL about a row of `photos`: in no stack of these kinds is it behind a cover that meets these clauses. So a member
 * that has marks of its own is found by them.
 */
export function isUncovered(db: Db, kinds: StackKind[], clauses: string[]): string {
  if (!hasStacks(db, kinds)) return '1';
  const covers = `SELECT cover_id FROM stack_members WHERE member_id = photos.id AND ${isAmong(kinds)}`;
  if (clauses.length === 0) return `NOT EXISTS (${covers})`;
  return `NOT EXISTS (SELECT 1 FROM (${covers}) CROSS JOIN photos ON photos.id = cover_id WHERE ${clauses.join(' AND ')})`;
}

/**
 * Returns a counter of the photos that a mark lists, given all that have it, in any number of lists. It is `isUncovered`
 * for many marks at once. `listed` is the scope of no filter.
 */
export function markCounter(db: Db, listed: Scope): (lists: number[][]) => number {
  const sql = `SELECT json_group_array(json_array(member_id, cover_id)) ${ofKinds(collapsedKinds(db))}`;
  const pairs: [member: number, cover: number][] = JSON.parse(db.value(sql) as string);
  const covers = Map.groupBy(pairs, ([member]) => member);
  const lastSeenIn = new Int32Array(db.count('SELECT max(id) FROM photos') + 1);
  let round = 0;
  const isBroughtOut = (id: number) =>
    covers.get(id)?.every(([, cover]) => lastSeenIn[cover] !== round) &&
    db.value('SELECT 1 FROM visible_photos WHERE id = ?', id);
  return (lists) => {
    round++;
    let count = 0;
    const unlisted: number[] = [];
    for (const ids of lists) {
      for (const id of ids) {
        if (lastSeenIn[id] === round) continue;
        lastSeenIn[id] = round;
        if (listed.allowed[id]) count++;
        else unlisted.push(id);
      }
    }
    return count + unlisted.filter(isBroughtOut).length;
  };
}

/** SQL about a row of `photos`: a JSON array of those of these kinds of stack that it is the cover of. */
export function kindsCovered(db: Db, kinds: StackKind[]): string {
  if (!hasStacks(db, kinds)) return "'[]'";
  return `(SELECT json_group_array(DISTINCT kind) FROM stack_members WHERE cover_id = photos.id AND ${isAmong(kinds)})`;
}

/** The photos among these that are on show, and the members hidden behind them. */
export function withStackMembers(db: Db, ids: number[]): number[] {
  return db.values(
    `WITH asked AS (SELECT photos.id FROM json_each(?) CROSS JOIN visible_photos AS photos ON photos.id = value)
     SELECT id FROM asked UNION
     SELECT member_id FROM asked CROSS JOIN stack_members ON cover_id = id WHERE ${isAmong(collapsedKinds(db))}`,
    JSON.stringify(ids),
  );
}

/** The covers that any of these photos are hidden behind. */
export function coversOf(db: Db, ids: number[]): number[] {
  const kinds = collapsedKinds(db);
  if (!hasStacks(db, kinds)) return [];
  const sql = `SELECT json_group_array(cover_id) FROM json_each(?) CROSS JOIN stack_members ON member_id = value WHERE ${isAmong(kinds)}`;
  return JSON.parse(db.value(sql, JSON.stringify(ids)) as string);
}

/** Each of these photos that is on show, followed by the members that would have no cover once it and those before it had gone. */
export function stacksToRemove(db: Db, ids: number[], kinds = collapsedKinds(db)): number[][] {
  const asked = db.values<number>(`SELECT id FROM visible_photos WHERE id IN ${EACH}`, JSON.stringify(ids));
  const stacks = new Map(asked.map((id) => [id, [id]]));
  const members = db.all<{ id: number; lastCover: number }>(
    `SELECT member_id AS id, max(cover_id) AS lastCover FROM stack_members WHERE ${isAmong(kinds)}
       AND member_id IN (SELECT member_id FROM stack_members WHERE cover_id IN (SELECT value FROM json_each(@asked)))
     GROUP BY member_id HAVING min(cover_id IN (SELECT value FROM json_each(@asked)))`,
    { asked: JSON.stringify(asked) },
  );
  for (const { id, lastCover } of members) stacks.get(lastCover)?.push(id);
  for (const { id } of members) stacks.delete(id);
  return [...stacks].sort(([a], [b]) => a - b).map(([, stack]) => stack);
}

/** Returns a look-up of the files of each photo's collapsed stack, the cover's first. A photo in none has none. */
export function stackPathsOf(db: Db, ids: number[]): (photoId: number) => string[] {
  const kinds = collapsedKinds(db);
  if (!hasStacks(db, kinds)) return () => [];
  const isCollapsed = isAmong(kinds);
  const rows = db.all<Located & { photoId: number }>(
    `WITH covers AS (
       SELECT value AS photoId, cover_id FROM json_each(?) CROSS JOIN stack_members ON cover_id = value OR member_id = value
       WHERE ${isCollapsed}
     ), stacked AS (
       SELECT photoId, cover_id AS id, 0 AS isMember FROM covers UNION
       SELECT photoId, member_id, 1 FROM covers CROSS JOIN stack_members USING (cover_id) WHERE ${isCollapsed}
     ) SELECT photoId, path AS root, subpath, name FROM stacked CROSS JOIN photos USING (id)
       CROSS JOIN folders ON folders.id = folder_id ORDER BY isMember, name`,
    JSON.stringify(ids),
  );
  const stacks = Map.groupBy(rows, ({ photoId }) => photoId);
  return (id) => stacks.get(id)?.map(pathOf) ?? [];
}

/** Whether one of `others` is this photo's cover or member in a stack of this kind, collapsed or not. */
export function isStackedWithAny(db: Db, kind: StackKind, id: number, others: number[]): boolean {
  const sql = `SELECT 1 FROM stack_members WHERE +kind = ? AND (cover_id = ? OR member_id = ?)
    AND iif(cover_id = ?, member_id, cover_id) IN ${EACH}`;
  return db.value(sql, kind, id, id, id, JSON.stringify(others)) !== undefined;
}
