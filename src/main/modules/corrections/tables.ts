import { isDeepStrictEqual } from 'node:util';
import {
  CORRECTED_FIELDS,
  type CorrectedField,
  type Corrections,
  knownPartOf,
  MAX_TEXT_LENGTH,
  TEXT_FIELDS,
} from '../../../shared/corrections.ts';
import { DATE_PRECISIONS, isRealTime } from '../../../shared/photoDates.ts';
import { byPhoto } from '../../library/byPhoto.ts';
import { correctionsOf, noteReverted, saveCorrection, storedCorrectionsOf } from '../../library/corrections.ts';
import type { Db } from '../../library/db.ts';
import type { JsonField, PhotoTable, SchemaBuilders } from '../../library/tables/table.ts';
import { ANGLES, MIRRORS } from '../../media/orientation.ts';

type ByField<Value> = Partial<Record<CorrectedField, Value>> | undefined;

const byField = <Value>(entries: [CorrectedField, Value][]): ByField<Value> =>
  entries.length > 0 ? Object.fromEntries(entries) : undefined;

const entriesOf = <Value>(values: ByField<Value>) => Object.entries(values ?? {}) as [CorrectedField, Value][];

type Value = Required<Corrections>[CorrectedField];

function inWords(value: Value): string {
  if (value === null) return 'none';
  if (typeof value === 'string') return `“${value}”`;
  if (typeof value === 'number') return `turned ${ANGLES[value - 1]}°${MIRRORS[value - 1] ? ' and flipped' : ''}`;
  return 'lat' in value ? `${value.lat},${value.lon}` : knownPartOf(value.takenAt, value.precision).replace('T', ' ');
}

function lastChangeOf(db: Db, id: number, field: CorrectedField): number {
  return db.count(
    `SELECT max(at) FROM (SELECT changed_at AS at FROM corrections WHERE photo_id = @id AND field = @field
       UNION ALL SELECT reverted_at FROM reverted_corrections WHERE photo_id = @id AND field = @field)`,
    { id, field },
  );
}

function valueSchemas(z: SchemaBuilders) {
  const text = z.string().max(MAX_TEXT_LENGTH).nullable();
  return {
    turn: z.int().min(1).max(8),
    date: z.object({
      takenAt: z.string().length(19).refine(isRealTime, 'There is no such date'),
      milliseconds: z.int().min(0).max(999).nullable(),
      offset: z
        .string()
        .regex(/^[-+]\d\d:\d\d$/)
        .nullable(),
      precision: z.enum(DATE_PRECISIONS),
    }),
    gps: z.object({ lat: z.number().min(-90).max(90), lon: z.number().min(-180).max(180) }).nullable(),
    ...Object.fromEntries([...TEXT_FIELDS, 'label'].map((field) => [field, text])),
  };
}

/** SQL about a corrected date: it is the year, month or day of what the file of `heir` says. */
const HOLDS_HEIRS_DATE = `strftime(CASE value ->> 'precision' WHEN 'year' THEN '%Y-01-01' WHEN 'month' THEN '%Y-%m-01'
  ELSE '%F' END, heir.file_date) || 'T00:00:00' = value ->> 'takenAt'`;

export const correctionsTable: PhotoTable = {
  name: 'corrections',
  holds: 'marks',

  /** A copy with other pixels may already lie the right way up, and a stripped copy's year adds nothing to a time in it. */
  inherit: (db, fromId, toId) =>
    db.run(
      `INSERT OR IGNORE INTO corrections SELECT heir.id, field, value, changed_at
       FROM corrections, photos AS donor, photos AS heir WHERE photo_id = donor.id AND donor.id = ? AND heir.id = ?
         AND (field != 'turn' OR donor.hash = heir.hash OR donor.pixel_checksum = heir.pixel_checksum
           OR donor.coded_checksum = heir.coded_checksum)
         AND NOT (field = 'date' AND donor.captured_at IS NULL AND heir.captured_at IS NOT NULL AND ${HOLDS_HEIRS_DATE})`,
      fromId,
      toId,
    ),

  json: {
    name: 'corrections',
    schema(z) {
      const timed = Object.entries(valueSchemas(z)).map(([field, value]) => [
        field,
        z.object({ value, changedAt: z.int() }).optional(),
      ]);
      return z.object(Object.fromEntries(timed)).optional();
    },
    read(db, ids) {
      const stored = storedCorrectionsOf(db, ids);
      return (id) => byField(stored(id).map(({ field, ...timed }) => [field, timed]));
    },
    merge(db, values, onConflict) {
      for (const [id, corrections] of values) {
        for (const [field, { value, changedAt }] of entriesOf(corrections)) {
          const ours = correctionsOf(db, id)[field];
          const isNewer = changedAt > lastChangeOf(db, id, field);
          if (isNewer) saveCorrection(db, id, field, value, changedAt);
          if (ours === undefined || isDeepStrictEqual(ours, value)) continue;
          onConflict?.(id, {
            mark: field,
            library: inWords(ours),
            file: inWords(value),
            kept: isNewer ? 'file' : 'library',
          });
        }
      }
    },
  } satisfies JsonField<ByField<{ value: Value; changedAt: number }>>,
};

export const revertedTable: PhotoTable = {
  name: 'reverted_corrections',
  holds: 'decisions',
  json: {
    name: 'revertedAt',
    schema: (z) =>
      z.object(Object.fromEntries(CORRECTED_FIELDS.map((field) => [field, z.int().optional()]))).optional(),
    read(db, ids) {
      const select = 'SELECT photo_id AS photoId, field, reverted_at AS at FROM reverted_corrections';
      const reverted = byPhoto<{ field: CorrectedField; at: number }>(db, select, 'field', ids);
      return (id) => byField(reverted(id).map(({ field, at }) => [field, at]));
    },
    merge(db, values) {
      for (const [id, reverted] of values) {
        for (const [field, at] of entriesOf(reverted)) {
          db.run('DELETE FROM corrections WHERE photo_id = ? AND field = ? AND changed_at < ?', id, field, at);
          noteReverted(db, [[id, field]], at);
        }
      }
    },
  } satisfies JsonField<ByField<number>>,
};
