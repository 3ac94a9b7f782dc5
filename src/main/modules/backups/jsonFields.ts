// The field that each table of photos or of tags has in the JSON export.
import { z } from 'zod';
import * as commonFields from '../../../shared/contract/call.ts';
import { type Db, EACH } from '../../library/db.ts';
import { photoTablesOf, tagTablesOf } from '../../library/tables/declared.ts';
import {
  type Column,
  type JsonField,
  ownerColumnOf,
  type PhotoTable,
  type SchemaBuilders,
  type TagTable,
  valueColumnsOf,
} from '../../library/tables/table.ts';

type Row = Record<string, unknown>;

/** By table, the library's id for each id of the export. */
export type IdMaps = Record<string, Map<number, number | undefined>>;

const VALUE_TYPES: Record<string, z.ZodType> = { INTEGER: z.int(), REAL: z.number(), TEXT: z.string() };
const EXPORTED_PARENTS = [null, 'tags', 'albums'];

function schemaOf(table: PhotoTable | TagTable, { name, type, parent, isNullable, hasDefault }: Column): z.ZodType {
  if (!(type in VALUE_TYPES) || !EXPORTED_PARENTS.includes(parent))
    throw new Error(`${table.name}.${name} cannot be exported as it is, so its table must declare a JSON field.`);
  // An export from before the column was added lacks it.
  if (isNullable) return VALUE_TYPES[type].nullish();
  return hasDefault ? VALUE_TYPES[type].optional() : VALUE_TYPES[type];
}

function rowsField(db: Db, table: PhotoTable | TagTable, ids: IdMaps): JsonField<Row[]> {
  const owner = ownerColumnOf(table);
  const columns = valueColumnsOf(db, table);
  const quoted = (some: Column[]) => some.map(({ name }) => `"${name}"`);
  const row = z.object(Object.fromEntries(columns.map((column) => [column.name, schemaOf(table, column)])));

  function insert(ownerId: number, row: Row): void {
    const given = columns.filter(({ name }) => row[name] !== undefined);
    const values = given.map(({ name, parent }) =>
      parent && row[name] !== null ? ids[parent].get(row[name] as number) : (row[name] as string | number | null),
    );
    // It names a tag or album that the export lacks.
    if (!values.every((value) => value !== undefined)) return;
    const names = [owner, ...quoted(given)];
    db.run(`INSERT OR IGNORE INTO ${table.name} (${names}) VALUES (${names.map(() => '?')})`, ownerId, ...values);
  }

  return {
    name: table.name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
    // An export from before the table was added lacks it.
    schema: () => z.array(row).default([]),
    read(_, ownerIds) {
      const sql = `SELECT ${[owner, ...quoted(columns)]} FROM ${table.name} WHERE ${owner} IN ${EACH}`;
      const rows = Map.groupBy(db.all<Row>(sql, JSON.stringify(ownerIds)), (row) => row[owner]);
      return (id) => rows.get(id)?.map(({ [owner]: _, ...row }) => row) ?? [];
    },
    merge(_, values) {
      for (const [ownerId, rows] of values) for (const row of rows) insert(ownerId, row);
    },
  };
}

/** Only merging needs `ids`. */
export function jsonFieldsOf(db: Db, ids: IdMaps = {}): JsonField[] {
  return photoTablesOf(db).map((table) => table.json ?? rowsField(db, table, ids));
}

export function tagFieldsOf(db: Db, ids: IdMaps = {}): JsonField[] {
  return tagTablesOf(db).map((table) => rowsField(db, table, ids));
}

/** Returns a function that gives each of these photos or tags its values in the fields. */
export function readFields(db: Db, fields: JsonField[], ids: number[]) {
  const lookUps = fields.map((field) => [field.name, field.read(db, ids)] as const);
  return <Owner extends { id: number }>(owner: Owner): Owner => {
    for (const [name, valueFor] of lookUps) (owner as Row)[name] = valueFor(owner.id);
    return owner;
  };
}

export function schemasOf(fields: JsonField[]): Record<string, z.ZodType> {
  const builders: SchemaBuilders = {
    array: z.array,
    int: z.int,
    string: z.string,
    boolean: z.boolean,
    enum: z.enum,
    number: z.number,
    object: z.object,
    tuple: z.tuple,
  };
  return Object.fromEntries(fields.map(({ name, schema }) => [name, schema(builders, commonFields)]));
}
