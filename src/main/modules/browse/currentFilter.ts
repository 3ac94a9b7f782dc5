import type { SavedSearch } from '../../../shared/contract/searches.ts';
import type { Db } from '../../library/db.ts';
import { nearestFolder } from '../../library/movedFolders.ts';
import { nearestTag } from '../../library/tags.ts';

type Filter = SavedSearch['filter'];

/** A filter for the library as it is now: a folder, tag or album that has gone is followed, widened or left out. */
export function currentFilter(db: Db, filter: Filter): Filter {
  const { folder, albumId, tagIds } = filter;
  const tags = [...new Set(tagIds?.flatMap((id) => nearestTag(db, id) ?? []))];
  const parts = Object.entries({
    ...filter,
    folder: folder && nearestFolder(db, folder),
    albumId: albumId && db.value('SELECT id FROM albums WHERE id = ?', albumId),
    tagIds: tags.length > 0 ? tags : undefined,
  });
  return Object.fromEntries(parts.filter(([, value]) => value !== undefined));
}
