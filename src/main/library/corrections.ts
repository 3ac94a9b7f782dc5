// What the user has corrected. The view `photo_metadata` lays it over what files say, and triggers keep the copies.
import type { CorrectedField, Corrections } from '../../shared/corrections.ts';
import { byPhoto } from './byPhoto.ts';
import { type Db, selectRows } from './db.ts';

type StoredCorrection = {
  [Field in CorrectedField]: { field: Field; value: Required<Corrections>[Field]; changedAt: number };
}[CorrectedField];

/** Returns a look-up of each photo's corrections, with the time of each. */
export function storedCorrectionsOf(db: Db, ids: number[]): (photoId: number) => StoredCorrection[] {
  const select = 'SELECT photo_id AS photoId, field, value, changed_at AS changedAt FROM corrections';
  const stored = byPhoto<{ field: CorrectedField; value: string; changedAt: number }>(db, select, 'field', ids);
  return (id) => stored(id).map(({ field, value, changedAt }) => ({ field, value: JSON.parse(value), changedAt }));
}

export function correctionsOf(db: Db, photoId: number): Corrections {
  const sql = 'SELECT json_group_object(field, json(value)) FROM corrections WHERE photo_id = ?';
  return JSON.parse(db.value(sql, photoId) as string);
}

export type NewCorrection = [photoId: number, field: CorrectedField, json: string];

/** In one statement: each that fires triggers keeps a journal of its own, which costs more than its row. */
export function saveCorrections(db: Db, corrections: NewCorrection[], at = Date.now()): void {
  db.run(
    `INSERT INTO corrections SELECT *, ? FROM (${selectRows(3)}) WHERE true
     ON CONFLICT DO UPDATE SET value = excluded.value, changed_at = excluded.changed_at`,
    ...[at, JSON.stringify(corrections)],
  );
}

export function saveCorrection(db: Db, photoId: number, field: CorrectedField, value: unknown, at?: number): void {
  saveCorrections(db, [[photoId, field, JSON.stringify(value)]], at);
}

export type FieldOfPhoto = [photoId: number, field: CorrectedField];

/** The fields go back to what the files say. Returns those that had been corrected. */
export function revertCorrections(db: Db, fields: FieldOfPhoto[]): FieldOfPhoto[] {
  if (fields.length === 0) return [];
  const sql = `DELETE FROM corrections WHERE (photo_id, field) IN (${selectRows(2)}) RETURNING photo_id, field`;
  const reverted = [...db.tuples<FieldOfPhoto>(sql, JSON.stringify(fields))];
  noteReverted(db, reverted, Date.now());
  return reverted;
}

export function noteReverted(db: Db, fields: FieldOfPhoto[], at: number): void {
  db.run(
    `INSERT INTO reverted_corrections SELECT *, ? FROM (${selectRows(2)}) WHERE true
     ON CONFLICT DO UPDATE SET reverted_at = max(reverted_at, excluded.reverted_at)`,
    ...[at, JSON.stringify(fields)],
  );
}
