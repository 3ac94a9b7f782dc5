// Ratings, favourites and picks, and what goes for all marks together.
import type { Metadata } from '../../shared/metadata.ts';
import { type Db, EACH } from './db.ts';
import { markTablesOf, photoTablesOf } from './tables/declared.ts';
import { type PhotoTable, valueColumnsOf } from './tables/table.ts';
import { importKeywords } from './tags.ts';

const hasRowIn = (table: string, condition = '1') =>
  `EXISTS (SELECT 1 FROM ${table} WHERE photo_id = photos.id AND (${condition}))`;

/** SQL about a row of `photos`: the user has done something to it in the app. */
export function wasEditedSql(db: Db): string {
  const rows = photoTablesOf(db).map(({ name, editedIf }) => hasRowIn(name, editedIf));
  return `(photos.rating_edited OR photos.favourite_edited OR photos.picked_edited OR ${rows.join(' OR ')})`;
}

/** SQL about a row of `photos`: it has something that the user would miss. */
export function hasMarksSql(db: Db): string {
  const rows = markTablesOf(db).map(({ name }) => hasRowIn(name));
  return `(photos.rating OR photos.favourite OR photos.picked OR ${rows.join(' OR ')})`;
}

/** SQL about a row of `photos`: it has a mark, or has had one taken off. */
export const isMarkedSql = (db: Db): string => `(${hasMarksSql(db)} OR ${wasEditedSql(db)})`;

/** SQL about a row of `photos`. Another program may have rejected a pick, and then that holds. */
export const IS_PICKED = '(photos.picked AND photos.rating >= 0)';

/** SQL about a row of `photos`: its marks say that it is worth keeping. */
export const IS_WANTED = '(rating > 0 OR rating = 0 AND (picked OR favourite))';

/** The marks that hold one value, so that two can conflict. */
export const VALUE_MARKS = ['rating', 'favourite', 'picked'] as const;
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
    if ((said[mark] ?? null) === null) continue;
    const params = { id, value: Number(said[mark]) };
    db.run(`UPDATE photos SET ${mark} = @value WHERE id = @id AND NOT ${mark}_edited AND ${mark} != @value`, params);
  }
  importKeywords(db, id, said.keywords);
}

/** Merges the marks of two photos that have turned out to be one. Where the user gave both a value, the newer holds. */
export function inheritMarks(db: Db, fromId: number, toId: number): void {
  const params = { fromId, toId };
  for (const mark of VALUE_MARKS) {
    db.run(
      `UPDATE photos SET ${mark} = donor.${mark}, ${mark}_edited = donor.${mark}_edited, ${mark}_at = donor.${mark}_at
       FROM photos AS donor WHERE photos.id = @toId AND donor.id = @fromId AND iif(photos.${mark}_at IS 0,
         donor.${mark}_at IS NOT 0 OR NOT photos.${mark}, donor.${mark}_at > coalesce(photos.${mark}_at, 0))`,
      params,
    );
  }
  for (const table of photoTablesOf(db)) inheritRows(db, table, fromId, toId);
}

/** Leaves the photo as if nobody had marked it. */
export function clearMarks(db: Db, ids: number[]): void {
  const json = JSON.stringify(ids);
  db.run(
    `UPDATE photos SET rating = 0, rating_at = 0, favourite = 0, favourite_at = 0, picked = 0, picked_at = 0 WHERE id IN ${EACH}`,
    json,
  );
  for (const { name } of markTablesOf(db)) db.run(`DELETE FROM ${name} WHERE photo_id IN ${EACH}`, json);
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
  for (const table of photoTablesOf(db))
    if (table.holds === 'marks' || table.passesToDuplicate) inheritRows(db, table, fromId, toId);
  db.run('UPDATE photos SET passed_on = 1 WHERE id = ?', fromId);
}

function inheritRows(db: Db, table: PhotoTable, fromId: number, toId: number): void {
  if (table.inherit) {
    table.inherit(db, fromId, toId);
    return;
  }
  const columns = valueColumnsOf(db, table).map(({ name }) => `"${name}"`);
  db.run(
    `INSERT OR IGNORE INTO ${table.name} (${['photo_id', ...columns]}) SELECT ${['?', ...columns]} FROM ${table.name} WHERE photo_id = ?`,
    toId,
    fromId,
  );
}
