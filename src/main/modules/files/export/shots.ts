// Which files an export holds.
import type { PhotoDetails } from '../../../../shared/contract/browse.ts';
import { type Db, EACH } from '../../../library/db.ts';
import { getDetails } from '../../../library/listing.ts';

export type SourcePhoto = Omit<PhotoDetails, 'thumbnail'>;

/** One photo as the user sees it: the cover, and then the RAW or movie that goes with it. */
export interface Shot {
  /** From 1. */
  n: number;
  files: SourcePhoto[];
}

/**
 * Each cover takes those of its members that are among `files`, so a RAW that is shown apart keeps its JPEG's name.
 * Details are read as they are needed, since those of a whole library would not fit the engine's budget.
 */
export function* shotsOf(db: Db, coverIds: number[], files: Set<number>): Generator<Shot> {
  const given = new Set(coverIds);
  const isWanted = (member: number) => files.has(member) && !given.has(member);
  for (const [index, id] of coverIds.entries()) {
    const members = db
      .values<number>('SELECT DISTINCT member_id FROM stack_members WHERE cover_id = ? ORDER BY 1', id)
      .filter(isWanted);
    for (const member of members) given.add(member);
    const details = getDetails(db, [id, ...members]);
    if (details[0]?.id === id) yield { n: index + 1, files: details };
  }
}

/** Those that are still in the library. With `withMembers`, without those that go with another of them anyway. */
export function coversAmong(db: Db, ids: number[], { oldestFirst = false, withMembers = false }): number[] {
  const covers = db.values<number>(
    `SELECT photos.id FROM json_each(?) AS asked CROSS JOIN visible_photos AS photos ON photos.id = asked.value
     ORDER BY ${oldestFirst ? 'taken_at, name' : 'asked.key'}`,
    JSON.stringify(ids),
  );
  if (!withMembers) return covers;
  const behind = new Set(
    db.values<number>(`SELECT member_id FROM stack_members WHERE cover_id IN ${EACH}`, JSON.stringify(covers)),
  );
  return [...new Set(covers)].filter((id) => !behind.has(id));
}
