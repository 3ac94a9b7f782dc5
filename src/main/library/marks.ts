// Ratings and favourites, and what goes for all marks together.
import { type Db, EACH } from './db.ts';

/** SQL about a row of `photos`: the user has done something to it in the app. */
export const WAS_EDITED = `(photos.rating_edited OR photos.favourite_edited
  OR EXISTS (SELECT 1 FROM photo_tags WHERE photo_id = photos.id AND NOT imported)
  OR EXISTS (SELECT 1 FROM dismissed_keywords WHERE photo_id = photos.id)
  OR EXISTS (SELECT 1 FROM album_photos WHERE photo_id = photos.id)
  OR EXISTS (SELECT 1 FROM kept_together WHERE photo_id = photos.id))`;

/** SQL about a row of `photos`: it has a mark, from the app or from its file. */
export const IS_MARKED = `(photos.rating OR photos.favourite OR EXISTS (SELECT 1 FROM photo_tags WHERE photo_id = photos.id) OR ${WAS_EDITED})`;

/** Returns how many photos differ from before. The rest are still noted as edited, so no rescan changes them. */
export function setMark(db: Db, mark: 'rating' | 'favourite', ids: number[], value: number): number {
  const set = `UPDATE photos SET ${mark} = ?, ${mark}_edited = 1 WHERE id IN ${EACH}`;
  const changed = db.run(`${set} AND ${mark} != ?`, value, JSON.stringify(ids), value);
  db.run(`${set} AND NOT ${mark}_edited`, value, JSON.stringify(ids));
  return changed;
}

/** Gives a photo the tags, albums and favourite of another, and its rating where it has none. */
export function inheritMarks(db: Db, fromId: number, toId: number): void {
  const params = { fromId, toId };
  db.run(
    `UPDATE photos SET rating = donor.rating, rating_edited = 1 FROM photos AS donor
     WHERE photos.id = @toId AND donor.id = @fromId AND (photos.rating = 0 AND donor.rating > 0
       OR donor.rating_edited AND NOT photos.rating_edited AND photos.hash = donor.hash)`,
    params,
  );
  addMarks(db, fromId, toId);
}

/** Gives a photo the marks of a duplicate that goes to the trash. It ends with the higher of the two ratings. */
export function inheritFromDuplicate(db: Db, fromId: number, toId: number): void {
  db.run(
    `UPDATE photos SET rating = donor.rating, rating_edited = 1 FROM photos AS donor
     WHERE photos.id = @toId AND donor.id = @fromId AND donor.rating > photos.rating`,
    { fromId, toId },
  );
  addMarks(db, fromId, toId);
}

/** The marks that cannot conflict: the favourite, albums and tags. */
function addMarks(db: Db, fromId: number, toId: number): void {
  const params = { fromId, toId };
  db.run(
    'UPDATE photos SET favourite = 1, favourite_edited = 1 WHERE id = @toId AND (SELECT favourite FROM photos WHERE id = @fromId)',
    params,
  );
  db.run(
    'INSERT OR IGNORE INTO album_photos SELECT @toId, album_id FROM album_photos WHERE photo_id = @fromId',
    params,
  );
  db.run('INSERT OR IGNORE INTO photo_tags SELECT @toId, tag_id, 0 FROM photo_tags WHERE photo_id = @fromId', params);
}

/** For a copy that takes its original's place: tags that were taken off the original come off the copy too. */
export function inheritDismissals(db: Db, fromId: number, toId: number): void {
  const params = { fromId, toId };
  db.run(
    'INSERT OR IGNORE INTO dismissed_keywords SELECT @toId, path, key FROM dismissed_keywords WHERE photo_id = @fromId',
    params,
  );
  db.run(
    `DELETE FROM photo_tags WHERE photo_id = @toId AND imported
       AND tag_id IN (SELECT id FROM tags JOIN dismissed_keywords USING (key) WHERE photo_id = @fromId)`,
    params,
  );
}
