import type Sqlite from 'better-sqlite3';
import type { Topic } from '../../shared/contract/index.ts';
import { TesseraError } from '../../shared/errors.ts';

type SqlValue = string | number | bigint | null | Uint8Array;
type Params = SqlValue[] | [Record<string, unknown>];

/** What a write can make stale: the window's topics, the scan's tables, and the scan requests between two processes. */
export type Counter =
  Topic | 'files' | 'moves' | 'moments' | 'scans-asked' | 'scans-done' | 'work-awaited' | 'work-done';

/** For a list of ids as one parameter: `WHERE id IN ${EACH}`, bound to `JSON.stringify(ids)`. */
export const EACH = '(SELECT value FROM json_each(?))';
/** The photos of such a list in its order, whether on show or not. */
export const EACH_PHOTO = 'json_each(?) AS asked CROSS JOIN photos ON photos.id = asked.value';

/** For many rows as one parameter, bound to `JSON.stringify(rows)`. Each row is an array of so many values. */
export const selectRows = (columns: number) =>
  `SELECT ${Array.from({ length: columns }, (_, column) => `value ->> ${column}`)} FROM json_each(?)`;

const QUOTED_OR_PARAMETER = /'[^']*'|"[^"]*"|--.*|(\?|@\w+)/g;

/**
 * SQLite prepares a statement again at every call if a parameter's value could change its plan, as one in a join, a view
 * or a limit can. That takes far longer than most statements run. A plus sign hides the value from the planner, so a
 * partial index is used only where the statement spells out its condition.
 */
const withFixedPlan = (sql: string) => sql.replace(QUOTED_OR_PARAMETER, (text, name) => (name ? `+${text}` : text));

/** One connection to the library, with prepared statements kept and writes counted by topic. */
export class Db {
  readonly connection: Sqlite.Database;
  /** How many changes this process has made that another might care about. */
  writes = 0;
  /** A sign of life during long work. */
  onStatement: (() => void) | undefined;
  readonly #readOnly: string | undefined;
  readonly #statements = new Map<string, Sqlite.Statement>();
  readonly #transaction: Sqlite.Transaction<(work: () => unknown) => unknown>;

  /** With `readOnly`, a change to anything but derived data is refused with that message. */
  constructor(connection: Sqlite.Database, readOnly?: string) {
    this.connection = connection;
    this.#readOnly = readOnly;
    this.#transaction = connection.transaction((work) => work());
  }

  #prepare(sql: string): Sqlite.Statement {
    this.onStatement?.();
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.connection.prepare(withFixedPlan(sql));
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  get<Row>(sql: string, ...params: Params): Row | undefined {
    return this.#prepare(sql).get(...params) as Row | undefined;
  }

  all<Row>(sql: string, ...params: Params): Row[] {
    return this.#prepare(sql).all(...params) as Row[];
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...params: Params): Value | undefined {
    return this.#prepare(sql)
      .pluck()
      .get(...params) as Value | undefined;
  }

  values<Value>(sql: string, ...params: Params): Value[] {
    return this.#prepare(sql)
      .pluck()
      .all(...params) as Value[];
  }

  count(sql: string, ...params: Params): number {
    return this.value<number>(sql, ...params) ?? 0;
  }

  /** Rows as arrays, one at a time. Nothing may write until the last has been taken. */
  tuples<Tuple extends unknown[]>(sql: string, ...params: Params): IterableIterator<Tuple> {
    return this.#prepare(sql)
      .raw()
      .iterate(...params) as IterableIterator<Tuple>;
  }

  /** Returns how many rows changed. */
  run(sql: string, ...params: Params): number {
    return this.#prepare(sql).run(...params).changes;
  }

  /** Returns the new row's id. */
  insert(sql: string, ...params: Params): number {
    return Number(this.#prepare(sql).run(...params).lastInsertRowid);
  }

  /** Sees the library as it is at one moment, whatever another process writes meanwhile. */
  read<Result>(work: () => Result): Result {
    return this.#transaction(work) as Result;
  }

  /** Runs `work` as one transaction, and tells every process what it makes stale. */
  write<Result>(stale: readonly Counter[], work: () => Result): Result {
    return this.#transaction.immediate(() => {
      const result = work();
      for (const counter of stale) this.bump(counter);
      return result;
    }) as Result;
  }

  /** The same, and on the disk before it returns, so that a power cut does not take it back. */
  writeDurably<Result>(stale: readonly Counter[], work: () => Result): Result {
    this.connection.pragma('main.synchronous = FULL');
    try {
      return this.write(stale, work);
    } finally {
      this.connection.pragma('main.synchronous = NORMAL');
    }
  }

  assertWritable(): void {
    if (this.#readOnly) throw new TesseraError('read-only', this.#readOnly);
  }

  bump(counter: Counter): void {
    if (counter !== 'descriptors') this.assertWritable();
    if (!this.#readOnly) this.writes++;
    this.run('INSERT INTO revisions VALUES (?, 1) ON CONFLICT DO UPDATE SET number = number + 1', counter);
  }

  /** A number that rises whenever any process writes to one of these. */
  revision(...counters: Counter[]): number {
    return this.count(`SELECT total(number) FROM revisions WHERE topic IN (${counters.map(() => '?')})`, ...counters);
  }
}
