import type { Change } from '../../shared/contract/organise.ts';
import { countedItems } from '../../shared/plural.ts';
import type { Db } from './db.ts';
import { withStackMembers } from './stacks.ts';
import { videoIds } from './videos.ts';

/** The members of a stack are marked with its cover, but not counted. `apply` returns how many photos it changed. */
export function markWithStackMembers(
  db: Db,
  ids: number[],
  apply: (ids: number[]) => number,
  label: (photos: string) => string,
): Change {
  const asked = new Set(ids);
  const all = withStackMembers(db, ids);
  const videos = videoIds(db);
  const changedVideos = apply(all.filter((id) => asked.has(id) && videos.has(id)));
  const changed = changedVideos + apply(all.filter((id) => asked.has(id) && !videos.has(id)));
  apply(all.filter((id) => !asked.has(id)));
  return { changed, label: label(countedItems(changed, changedVideos)) };
}
