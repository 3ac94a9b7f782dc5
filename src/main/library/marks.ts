// Ratings and favourites, and what goes for all marks together.
import type { Metadata } from '../../shared/metadata.ts';
import { type Db, EACH } from './db.ts';
import { importKeywords } from './tags.ts';

/** SQL about a row of `photos`: the user has done something to it in the app. */
export const WAS_EDITED = `(photos.rating_edited OR photos.favourite_edited
  OR EXISTS (SELECT 1 FROM photo_tags WHERE photo_id = photos.id AND NOT imported)
  OR EXISTS (SELECT 1 FROM dismissed_keywords WHERE photo_id = photos.id)
  OR EXISTS (SELECT 1 FROM album_photos WHERE photo_id = photos.id)
  OR EXISTS (SELECT 1 FROM kept_together WHERE photo_id = photos.id))`;

/** SQL about a row of `photos`: it has something that the user would miss. */
export const HAS_MARKS = `(photos.rating OR photos.favourite OR EXISTS (SELECT 1 FROM photo_tags WHERE photo_id = photos.id)
  OR EXISTS (SELECT 1 FROM album_photos WHERE photo_id = photos.id))`;

/** SQL about a row of `photos`: it has a mark, or has had one taken off. */
export const IS_MARKED = `(${HAS_MARKS} OR ${WAS_EDITED})`;

/** The marks that hold one value, so that two can conflict. */
export const VALUE_MARKS = ['rating', 'favourite'] as const;
export type ValueMark = (typeof VALUE_MARKS)[number];

/** Returns how many photos differ from before. The rest are still noted as edited, so no rescan changes them. */
export function setMark(db: Db, mark: ValueMark, ids: number[], value: number, at: number | null = Date.now()): number {
  const json = JSON.stringify(ids);
  const changed = db.count(`SELECT count(*) FROM photos WHERE id IN ${EACH} AND ${mark} != ?`, json, value);
  db.run(`UPDATE photos SET ${mark} = ?, ${mark}_edited = 1, ${mark}_at = ? WHERE id IN ${EACH}`, value, at, json);
  return changed;
}

/** Takes what a photo's file or sidecar says. Nothing that was edited in the app is overwritten. */
export function importMarks(db: Db, id: number, said: Pick<Metadata, ValueMark | 'keywords'>): void {
  for (const mark of VALUE_MARKS) {
    if (said[mark] === null) continue;
    const params = { id, value: Number(said[mark]) };
    db.run(`UPDATE photos SET ${mark} = @value WHERE id = @id AND NOT ${mark}_edited AND ${mark} != @value`, params);
  }
  importKeywords(db, id, said.keywords);
}

/** Merges the marks of two photos that have turned out to be one. Where the user gave both a value, the newer holds. */
export function inheritMarks(db: Db, fromId: number, toId: number): void {
  const params = { fromId, toId };
  inheritDismissals(db, fromId, toId);
  for (const mark of VALUE_MARKS) {
    db.run(
      `UPDATE photos SET ${mark} = donor.${mark}, ${mark}_edited = donor.${mark}_edited, ${mark}_at = donor.${mark}_at
       FROM photos AS donor WHERE photos.id = @toId AND donor.id = @fromId AND iif(photos.${mark}_at IS 0,
         donor.${mark}_at IS NOT 0 OR NOT photos.${mark}, donor.${mark}_at > coalesce(photos.${mark}_at, 0))`,
      params,
    );
  }
  addTagsAndAlbums(db, fromId, toId);
  db.run(
    'INSERT OR IGNORE INTO kept_together SELECT @toId, decision FROM kept_together WHERE photo_id = @fromId',
    params,
  );
}

/** Leaves the photo as if nobody had marked it. */
export function clearMarks(db: Db, ids: number[]): void {
  const json = JSON.stringify(ids);
  db.run(`UPDATE photos SET rating = 0, rating_at = 0, favourite = 0, favourite_at = 0 WHERE id IN ${EACH}`, json);
  for (const table of ['photo_tags', 'album_photos']) db.run(`DELETE FROM ${table} WHERE photo_id IN ${EACH}`, json);
}

/** Gives a photo the marks of a duplicate that goes to the trash. It ends with the higher of the two ratings. */
export function inheritFromDuplicate(db: Db, fromId: number, toId: number): void {
  for (const mark of VALUE_MARKS) {
    db.run(
      `UPDATE photos SET ${mark} = donor.${mark}, ${mark}_edited = 1, ${mark}_at = @now FROM photos AS donor
       WHERE photos.id = @toId AND donor.id = @fromId AND donor.${mark} > photos.${mark}`,
      { fromId, toId, now: Date.now() },
    );
  }
  addTagsAndAlbums(db, fromId, toId);
}

function addTagsAndAlbums(db: Db, fromId: number, toId: number): void {
  const params = { fromId, toId };
  db.run(
    'INSERT OR IGNORE INTO album_photos SELECT @toId, album_id FROM album_photos WHERE photo_id = @fromId',
    params,
  );
  db.run('INSERT OR IGNORE INTO photo_tags SELECT @toId, tag_id, 0 FROM photo_tags WHERE photo_id = @fromId', params);
}

/** Tags that were taken off the one photo come off the other too, unless the user put them there. */
function inheritDismissals(db: Db, fromId: number, toId: number): void {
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
