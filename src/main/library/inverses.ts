// Temporary triggers note the inverse of every row that an edit touches, and others carry those inverses out.
import type { Db } from './db.ts';
import { tablesOf } from './tables/declared.ts';
import { columnsOf } from './tables/table.ts';

/** The inverse of a change to one row: a fixed statement, and the values for it. */
export type Step = [statement: number, ...values: (string | number | Uint8Array | null)[]];

/** Each statement is a sign of life. */
const STEPS_AT_ONCE = 1000;

export class Inverses {
  readonly #db: Db;
  readonly #statements: string[] = [];
  #noted: Step[] | undefined;
  #replayed: Step[] = [];

  /** Not within a transaction, whose rollback would take the triggers with it. */
  constructor(db: Db) {
    this.#db = db;
    const { connection } = db;
    // Otherwise REPLACE deletes a row without firing a trigger.
    connection.pragma('recursive_triggers = ON');
    connection.function('note_inverse', { varargs: true }, (...step) => void this.#noted?.push(step as Step));
    connection.function('value_of_step', (step, at) => this.#replayed[step as number][at as number]);
    this.#installTriggers();
  }

  record<Result>(work: () => Result): { result: Result; steps: Step[] } {
    const steps: Step[] = [];
    this.#noted = steps;
    try {
      return { result: work(), steps };
    } finally {
      this.#noted = undefined;
    }
  }

  /** Carries the steps out, the last first. */
  replay(steps: Step[]): void {
    let run: Step[] = [];
    for (let at = steps.length - 1; at >= 0; at--) {
      run.push(steps[at]);
      if (run.length < STEPS_AT_ONCE && steps[at - 1]?.[0] === steps[at][0]) continue;
      this.#replayRun(run);
      run = [];
    }
  }

  /**
   * Each statement that fires triggers keeps a journal of its own, which costs more than its row. So steps of one kind
   * are inserted into a view, whose trigger carries them out in order.
   */
  #replayRun(run: Step[]): void {
    const [[statement, ...values]] = run;
    if (run.length === 1) {
      this.#db.run(this.#statements[statement], ...values);
      return;
    }
    const view = `inverse_${statement}`;
    const columns = values.map((_, at) => `value_${at}`);
    let next = 0;
    const body = this.#statements[statement].replaceAll('?', () => `new.${columns[next++]}`);
    this.#db.run(`CREATE TEMP VIEW IF NOT EXISTS ${view} (${columns}) AS SELECT ${columns.map(() => 'NULL')}`);
    this.#db.run(`CREATE TEMP TRIGGER IF NOT EXISTS run_${view} INSTEAD OF INSERT ON ${view} BEGIN ${body}; END`);
    this.#replayed = run;
    this.#db.run(
      `INSERT INTO ${view} SELECT ${values.map((_, at) => `value_of_step(value, ${at + 1})`)} FROM json_each(?)`,
      JSON.stringify([...run.keys()]),
    );
    this.#replayed = [];
  }

  #installTriggers(): void {
    const { connection } = this.#db;
    const valuesOf = (row: 'old' | 'new', columns: string[]) => columns.map((column) => `${row}.${column}`);
    const invert = (event: string, inverse: string, values: string[]) => {
      const step = [this.#statements.push(inverse) - 1, ...values];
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
