// How a table is declared. Undo, restore, retention, the passing on of marks and the JSON export all follow from it.
import type { z } from 'zod';
import type { ImportConflict } from '../../../shared/contract/backups.ts';
import type * as commonFields from '../../../shared/contract/call.ts';
import type { Db } from '../db.ts';

/** Made again or kept right by triggers and scans. Undo, restore and export leave it alone. */
interface BookkeepingTable {
  name: string;
  holds: 'bookkeeping';
}

interface UndoRule {
  /** The columns whose updates undo takes back. By default, all. */
  updates?: string[];
  /** With this, rows that come and go are not recorded. */
  onlyUpdates?: boolean;
  /** SQL about a row that undo must not delete, because something outside the history has come to use it. */
  keepIf?: string;
}

/** A backup restores it, and undo takes back what an edit did to it. */
interface RecordsTable {
  name: string;
  holds: 'records';
  undo?: UndoRule | false;
  /**
   * Runs before a tag that is merged goes. By default each foreign key to it moves to `toId`, and where that would repeat
   * a key, the row of `toId` stays.
   */
  followMergedTag?(db: Db, fromId: number, toId: number): void;
}

/** Not all of zod: as a value, that would bring its every locale into each command's start. */
export type SchemaBuilders = Pick<
  typeof z,
  'array' | 'int' | 'string' | 'boolean' | 'enum' | 'number' | 'object' | 'tuple'
>;

type OnConflict = (photoId: number, conflict: Omit<ImportConflict, 'path'>) => void;

/** A field of each photo, or of each tag, in the JSON export. */
export interface JsonField<Value = unknown> {
  name: string;
  /** Is handed zod and the contract's common fields, since workers read declarations too and never load zod. */
  schema(zod: SchemaBuilders, fields: typeof commonFields): z.ZodType<Value>;
  read(db: Db, photoIds: number[]): (photoId: number) => Value;
  /** Adds to what the photos have. A second merge must change nothing. */
  merge(db: Db, values: [photoId: number, value: Value][], onConflict?: OnConflict): void;
}

/**
 * What the user made for single photos, in rows whose primary key starts with a `photo_id` that cascades. They keep a
 * deleted photo in the library, pass to its successor, and are exported.
 */
export interface PhotoTable extends Omit<RecordsTable, 'holds'> {
  /**
   * `marks` are what the user would miss: they list a deleted photo under Missing until it is forgotten, and pass to
   * the duplicate that is kept. `decisions`, such as a keyword that was turned down, only keep a question from returning.
   */
  holds: 'marks' | 'decisions';
  /** For `decisions` about what the picture shows, which hold for its duplicates too. */
  passesToDuplicate?: true;
  /** SQL about a row that the user made, where files bring rows too. */
  editedIf?: string;
  /** By default the rows are copied, and where both photos have one under the same key, that of `toId` stays. */
  inherit?(db: Db, fromId: number, toId: number): void;
  /** By default the rows as they are, under the table's name. They may hold numbers, text, and ids of tags and albums. */
  json?: JsonField;
}

/**
 * What the user made for a tag, in rows whose primary key starts with a `tag_id` that cascades. They are exported with
 * the tag, under the table's name.
 */
export interface TagTable extends Omit<RecordsTable, 'holds'> {
  holds: 'tag-records';
}

export type Table = BookkeepingTable | RecordsTable | PhotoTable | TagTable;

export interface Column {
  name: string;
  type: string;
  isKey: number;
  isNullable: number;
  hasDefault: number;
  /** The table that it is a foreign key to. */
  parent: string | null;
}

export function columnsOf(db: Db, table: string): Column[] {
  return db.all(
    `SELECT name, upper(type) AS type, pk > 0 AS isKey, NOT ("notnull" OR pk) AS isNullable, dflt_value IS NOT NULL AS hasDefault,
       (SELECT "table" FROM pragma_foreign_key_list(@table) WHERE "from" = name) AS parent
     FROM pragma_table_info(@table)`,
    { table },
  );
}

/** The column that says whose a row is. */
export const ownerColumnOf = ({ holds }: PhotoTable | TagTable) => (holds === 'tag-records' ? 'tag_id' : 'photo_id');

export function valueColumnsOf(db: Db, table: PhotoTable | TagTable): Column[] {
  return columnsOf(db, table.name).filter(({ name }) => name !== ownerColumnOf(table));
}
