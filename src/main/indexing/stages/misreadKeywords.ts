// Release 0.1.0 made tags of darktable's notes and of spoilt IPTC keywords. Reading a photo again takes those off.
import { tagKey } from '../../../shared/tagPaths.ts';
import type { Db } from '../../library/db.ts';
import { importedTagsOf, withdrawImportedTag } from '../../library/importedTags.ts';
import { isDarktableNote, withoutSpoiltCopies } from '../../media/metadata/keywords.ts';

/** `keywords` are those that the photo's file and sidecars give today. */
export function removeMisreadTags(db: Db, photoId: number, keywords: string[]): void {
  const stated = new Set(keywords.flatMap((keyword) => [keyword, ...keyword.split('/')]).map(tagKey));
  for (const { id, path } of importedTagsOf(db, photoId)) {
    if (stated.has(tagKey(path))) continue;
    if (isDarktableNote(path) || withoutSpoiltCopies([path], keywords).length === 0)
      withdrawImportedTag(db, photoId, id);
  }
}
