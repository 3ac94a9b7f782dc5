// Sets of photos inside SQL. SQLite builds an index for each `IN`, which for most of a library takes longer than the query.
import type { Db } from './db.ts';

export interface Condition {
  sql: string;
  params: Record<string, unknown>;
}

/** A list lets SQLite visit its photos alone. From this share of the library on, it is quicker to visit all. */
const MASKED_SHARE = 1 / 6;

/** 1 at each of the ids. */
export function maskOf(ids: readonly number[] | Int32Array): Uint8Array {
  let highest = 0;
  for (const id of ids) highest = Math.max(highest, id);
  const mask = new Uint8Array(highest + 1);
  for (const id of ids) mask[id] = 1;
  return mask;
}

/** SQL: the mask in this parameter has a 1 at the id. */
export const isInMask = (id: string, parameter: string) => `substr(@${parameter}, ${id} + 1, 1) = x'01'`;

/** The ids that a query selects, as JSON or as a mask. */
type IdSet = string | Uint8Array;

/** The sets that have been read, by their queries. Whoever keeps it must drop it when the library changes. */
export type KnownSets = Map<string, IdSet>;

function readSet(db: Db, { sql, params }: Condition): IdSet {
  const [{ ids, share }] = db.all<{ ids: string; share: number | null }>(
    `WITH found (id) AS (${sql})
     SELECT json_group_array(id) AS ids, total(1) / (SELECT max(id) FROM photos) AS share FROM found`,
    params,
  );
  return (share ?? 0) < MASKED_SHARE ? ids : maskOf(JSON.parse(ids));
}

/** SQL about a row named `photos`: the query selects its id. The query runs now, and only once however often the SQL is used. */
export function isSelectedBy(db: Db, parameter: string, query: Condition, known?: KnownSets): Condition {
  const key = JSON.stringify(query);
  const set = known?.get(key) ?? readSet(db, query);
  known?.set(key, set);
  const sql =
    typeof set === 'string'
      ? `photos.id IN (SELECT value FROM json_each(@${parameter}))`
      : isInMask('photos.id', parameter);
  return { sql, params: { [parameter]: set } };
}
