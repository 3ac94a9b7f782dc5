import type { StoredFilter } from '../../../shared/contract/browse.ts';
import { withTagsReplaced } from '../../../shared/filterParts.ts';
import type { Db } from '../../library/db.ts';
import { nearestFolder } from '../../library/movedFolders.ts';
import { nearestTag } from '../../library/tags.ts';

/** A filter for the library as it is now: a folder, tag or album that has gone is followed, widened or left out. */
export function currentFilter(db: Db, filter: StoredFilter): StoredFilter {
  const { folder, albumId } = filter;
  const located = {
    ...filter,
    folder: folder && nearestFolder(db, folder),
    albumId: albumId && db.value<number>('SELECT id FROM albums WHERE id = ?', albumId),
  };
  // To leave out the parent of a tag that has gone would hide more than was asked.
  return withTagsReplaced(located, (id, part) =>
    part === 'notTagIds' ? db.value<number>('SELECT id FROM tags WHERE id = ?', id) : nearestTag(db, id),
  );
}
