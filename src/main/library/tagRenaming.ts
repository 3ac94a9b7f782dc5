import type { Db } from './db.ts';
import { followMergedTags } from './storedFilters.ts';
import { followMergedTag } from './tables/declared.ts';
import { renameTag } from './tags.ts';

/** Where the new path is taken, the tags merge, and the rows and stored filters that name them follow. */
export function renameOrMergeTag(db: Db, id: number, path: string): ReturnType<typeof renameTag> {
  const outcome = renameTag(db, id, path, (fromId, toId) => followMergedTag(db, fromId, toId));
  followMergedTags(db, outcome.merged);
  return outcome;
}
