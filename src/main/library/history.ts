import type { Change } from '../../shared/contract/organise.ts';
import { TesseraError } from '../../shared/errors.ts';
import type { Counter, Db } from './db.ts';
import { tablesOf } from './tables/declared.ts';
import { columnsOf } from './tables/table.ts';

/** The inverse of a change to one row: a fixed statement, and the values for it. */
type Step = [statement: number, ...values: (string | number | Uint8Array | null)[]];

interface Entry extends Change {
  stale: Counter[];
  steps: Step[];
  /** Why undo stops here, for a step that it cannot take back. */
  refusal?: string;
  afterReversal?: () => void;
}

const MAX_ENTRIES = 200;

/**
 * Every edit by the user goes through here. Each is a transaction that is on disk before it is acknowledged, and triggers
 * note the inverse of every row that it touches, so no edit needs undo code of its own.
 */
export class History {
  readonly #db: Db;
  readonly #inverses: string[] = [];
  #undo: Entry[] = [];
  #redo: Entry[] = [];
  #steps: Step[] | undefined;

  constructor(db: Db) {
    this.#db = db;
  }

  get labels(): { undo: string | null; redo: string | null } {
    return { undo: this.#undo.at(-1)?.label ?? null, redo: this.#redo.at(-1)?.label ?? null };
  }

  /** `afterReversal` runs within each undo and redo, for derived data that must follow the rows. */
  edit<Result extends Change>(stale: Counter[], work: () => Result, afterReversal?: () => void): Result {
    const { result, steps } = this.#record(stale, work);
    // Also without steps: whoever is told of a change may undo it, and must not undo an earlier one instead.
    if (result.changed > 0) this.#add({ changed: result.changed, label: result.label, stale, steps, afterReversal });
    return result;
  }

  /**
   * Notes a step outside the database. Undo answers with `refusal` and goes no further back, since earlier edits may
   * overlap what the step did. Returns a function that withdraws the note, for a step that came to nothing.
   */
  addIrreversible(label: string, refusal: string): () => void {
    const entry: Entry = { changed: 0, label, stale: [], steps: [], refusal };
    this.#add(entry);
    return () => {
      this.#undo = this.#undo.filter((each) => each !== entry);
    };
  }

  undo(): Change | null {
    return this.#reverse(this.#undo, this.#redo);
  }

  redo(): Change | null {
    return this.#reverse(this.#redo, this.#undo);
  }

  clear(): void {
    this.#undo = [];
    this.#redo = [];
  }

  #add(entry: Entry): void {
    this.#undo = [...this.#undo.slice(1 - MAX_ENTRIES), entry];
    this.#redo = [];
  }

  #reverse(from: Entry[], to: Entry[]): Change | null {
    const entry = from.at(-1);
    if (!entry) return null;
    if (entry.refusal) throw new TesseraError('conflict', entry.refusal);
    try {
      const { steps } = this.#record(entry.stale, () => {
        for (const [statement, ...values] of entry.steps.toReversed())
          this.#db.run(this.#inverses[statement], ...values);
        entry.afterReversal?.();
      });
      from.pop();
      to.push({ ...entry, steps });
      return { changed: entry.changed, label: entry.label };
    } catch (error) {
      if (!String((error as { code?: string }).code).startsWith('SQLITE_CONSTRAINT')) throw error;
      from.pop();
      throw new TesseraError(
        'conflict',
        `“${entry.label}” cannot be taken back, because what it touched has changed since.`,
      );
    }
  }

  #record<Result>(stale: Counter[], work: () => Result): { result: Result; steps: Step[] } {
    const { connection } = this.#db;
    if (this.#inverses.length === 0) this.#installTriggers();
    const steps: Step[] = [];
    this.#steps = steps;
    connection.pragma('main.synchronous = FULL');
    try {
      return { result: this.#db.write(stale, work), steps };
    } finally {
      this.#steps = undefined;
      connection.pragma('main.synchronous = NORMAL');
    }
  }

  #installTriggers(): void {
    const { connection } = this.#db;
    // Otherwise REPLACE deletes a row without firing a trigger.
    connection.pragma('recursive_triggers = ON');
    connection.function('note_inverse', { varargs: true }, (...step) => void this.#steps?.push(step as Step));
    const valuesOf = (row: 'old' | 'new', columns: string[]) => columns.map((column) => `${row}.${column}`);
    const invert = (event: string, inverse: string, values: string[]) => {
      const step = [this.#inverses.push(inverse) - 1, ...values];
      connection.exec(`CREATE TEMP TRIGGER [${event}] AFTER ${event} BEGIN SELECT note_inverse(${step}); END`);
    };

    for (const table of tablesOf(this.#db)) {
      if (table.holds === 'bookkeeping' || table.undo === false) continue;
      const { name } = table;
      const schema = columnsOf(this.#db, name);
      const quoted = (some: typeof schema) => some.map((column) => `"${column.name}"`);
      const [columns, key] = [quoted(schema), quoted(schema.filter(({ isKey }) => isKey))];
      const { updates = columns, onlyUpdates, keepIf = '0' } = table.undo ?? {};
      const where = key.map((column) => `${column} = ?`).join(' AND ');
      if (updates.length > 0) {
        const inverse = `UPDATE ${name} SET ${updates.map((column) => `${column} = ?`)} WHERE ${where}`;
        invert(`UPDATE OF ${updates} ON ${name}`, inverse, [...valuesOf('old', updates), ...valuesOf('new', key)]);
      }
      if (onlyUpdates) continue;
      invert(`INSERT ON ${name}`, `DELETE FROM ${name} WHERE ${where} AND NOT (${keepIf})`, valuesOf('new', key));
      invert(
        `DELETE ON ${name}`,
        `INSERT OR IGNORE INTO ${name} VALUES (${columns.map(() => '?')})`,
        valuesOf('old', columns),
      );
    }
  }
}
