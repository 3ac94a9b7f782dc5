// The tags that a photo has from its file, and not from the user.
import type { Db } from './db.ts';
import { FILTERED_TAGS } from './storedFilters.ts';
import { JOIN_BELOW } from './tags.ts';

export function importedTagsOf(db: Db, photoId: number): { id: number; path: string }[] {
  return db.all('SELECT id, path FROM photo_tags JOIN tags ON id = tag_id WHERE photo_id = ? AND imported', photoId);
}

/** The tag goes too, with its parents, where that leaves nothing under them and no stored filter names them. */
export function withdrawImportedTag(db: Db, photoId: number, tagId: number): void {
  const lineage = db.values<number>(
    `SELECT top.id FROM tags AS own CROSS JOIN tags AS top ON substr(own.key || '/', 1, length(top.key) + 1) = top.key || '/'
     WHERE own.id = @tagId AND NOT EXISTS (SELECT 1 FROM photo_tags WHERE tag_id = @tagId AND photo_id != @photoId)
     ORDER BY length(top.key) DESC`,
    { tagId, photoId },
  );
  db.run('DELETE FROM photo_tags WHERE photo_id = ? AND tag_id = ?', photoId, tagId);
  for (const id of lineage) {
    db.run(
      `DELETE FROM tags WHERE id = @id AND id NOT IN (${FILTERED_TAGS})
         AND NOT EXISTS (SELECT 1 FROM photo_tags WHERE tag_id = @id)
         AND NOT EXISTS (SELECT 1 FROM tags AS top ${JOIN_BELOW} WHERE top.id = @id AND below.id != @id)`,
      { id },
    );
  }
}
