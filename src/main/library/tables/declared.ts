import type { Db } from '../db.ts';
import { sharedTables } from './shared.ts';
import { columnsOf, type PhotoTable, type Table, type TagTable } from './table.ts';

const declared = new WeakMap<Db, readonly Table[]>();

/** Adds the modules' tables to those that the library declares itself. */
export function declareTables(db: Db, tables: readonly Table[]): void {
  declared.set(db, [...sharedTables, ...tables]);
}

/** Parents first. */
export function tablesOf(db: Db): readonly Table[] {
  return declared.get(db) ?? sharedTables;
}

export const photoTablesOf = (db: Db): PhotoTable[] =>
  tablesOf(db).filter((table): table is PhotoTable => table.holds === 'marks' || table.holds === 'decisions');

export const tagTablesOf = (db: Db): TagTable[] => tablesOf(db).filter((table) => table.holds === 'tag-records');

export const markTablesOf = (db: Db): PhotoTable[] => photoTablesOf(db).filter(({ holds }) => holds === 'marks');

/** Moves what every table holds about a tag to the one that it merges into. */
export function followMergedTag(db: Db, fromId: number, toId: number): void {
  for (const table of tablesOf(db)) {
    if (table.holds === 'bookkeeping') continue;
    table.followMergedTag?.(db, fromId, toId);
    for (const { name, parent } of table.followMergedTag ? [] : columnsOf(db, table.name))
      if (parent === 'tags')
        db.run(`UPDATE OR IGNORE ${table.name} SET "${name}" = ? WHERE "${name}" = ?`, toId, fromId);
  }
}
