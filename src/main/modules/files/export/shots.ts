// Which files an export holds.
import type { PhotoDetails } from '../../../../shared/contract/browse.ts';
import { type Db, EACH } from '../../../library/db.ts';
import { getDetails } from '../../../library/listing.ts';
import { collapsedKinds, withStackMembers } from '../../../library/stacks.ts';

export type SourcePhoto = Omit<PhotoDetails, 'thumbnail'>;

/** One photo as the user sees it: the cover, and then the RAW or movie that goes with it. */
export interface Shot {
  /** From 1. */
  n: number;
  files: SourcePhoto[];
}

/** Details are read as they are needed, since those of a whole library would not fit the engine's budget. */
export function* shotsOf(db: Db, coverIds: number[], withMembers: boolean): Generator<Shot> {
  const given = new Set(coverIds);
  for (const [index, id] of coverIds.entries()) {
    const members = withMembers ? withStackMembers(db, [id]).filter((member) => !given.has(member)) : [];
    for (const member of members) given.add(member);
    const files = getDetails(db, [id, ...members]);
    if (files[0]?.id === id) yield { n: index + 1, files };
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
    db.values<number>(
      `SELECT member_id FROM stack_members WHERE cover_id IN ${EACH} AND +kind IN ${EACH}`,
      ...[covers, collapsedKinds(db)].map((list) => JSON.stringify(list)),
    ),
  );
  return [...new Set(covers)].filter((id) => !behind.has(id));
}
