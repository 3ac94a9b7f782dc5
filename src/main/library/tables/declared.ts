import type { Db } from '../db.ts';
import { sharedTables } from './shared.ts';
import type { PhotoTable, Table } from './table.ts';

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

export const markTablesOf = (db: Db): PhotoTable[] => photoTablesOf(db).filter(({ holds }) => holds === 'marks');
