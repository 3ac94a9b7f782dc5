// The rating and keywords for an exported sidecar. It keeps what it holds, and gains no place and no person's name.
import { NO_METADATA } from '../../../../shared/metadata.ts';
import { tagKey } from '../../../../shared/tagPaths.ts';
import type { Db } from '../../../library/db.ts';
import { metadataOfSidecar } from '../../../media/metadata/sidecars.ts';
import type { XmpDocument } from '../../../media/metadata/xmpDocument.ts';
import { discloser } from './privacy.ts';
import type { SourcePhoto } from './shots.ts';

const GIVEN_TAGS = 'SELECT path FROM photo_tags JOIN tags ON id = tag_id WHERE photo_id = ? AND NOT imported';
const REMOVED_TAGS = `SELECT key FROM dismissed_keywords WHERE photo_id = @id
  EXCEPT SELECT key FROM photo_tags JOIN tags ON id = tag_id WHERE photo_id = @id`;

/** The function gives nothing where the user has changed nothing that the sidecar lacks. */
export function unwrittenMarks(db: Db) {
  const disclose = discloser(db, { place: false, people: false });
  return (photo: SourcePhoto, xmp: XmpDocument | undefined): { rating: number; keywords: string[] } | undefined => {
    const { id, rating } = photo;
    const said = xmp ? metadataOfSidecar(xmp) : NO_METADATA;
    const removed = new Set(db.values<string>(REMOVED_TAGS, { id }));
    const kept = said.keywords.filter((path) => !removed.has(tagKey(path)));
    const keptKeys = new Set(kept.map(tagKey));
    const gained = disclose(photo).keywords.filter((path) => !keptKeys.has(tagKey(path)));
    const isBehind =
      (rating !== (said.rating ?? 0) && db.value('SELECT rating_edited FROM photos WHERE id = ?', id) === 1) ||
      kept.length < said.keywords.length ||
      db.values<string>(GIVEN_TAGS, id).some((path) => gained.includes(path));
    return isBehind ? { rating, keywords: [...kept, ...gained] } : undefined;
  };
}
