import type { Change } from '../../shared/contract/organise.ts';
import { TesseraError } from '../../shared/errors.ts';
import type { Counter, Db } from './db.ts';

interface Tracked {
  key: string[];
  /** The columns whose updates are recorded. */
  updates?: string[];
  /** Whether rows that come and go are recorded. */
  rows: boolean;
  /** Keeps a row that something outside the history has come to use. */
  unless?: string;
}

/** Undo leaves the notes that a mark was edited or a keyword dismissed, since a sidecar may hold the undone value. */
const TRACKED: Record<string, Tracked> = {
  photos: { key: ['id'], updates: ['rating', 'rating_at', 'favourite', 'favourite_at'], rows: false },
  folders: { key: ['id'], updates: ['removed_at', 'path', 'relinked_at'], rows: false },
  tags: {
    key: ['id'],
    updates: ['path', 'key'],
    rows: true,
    unless: 'EXISTS (SELECT 1 FROM photo_tags WHERE tag_id = tags.id)',
  },
  photo_tags: { key: ['photo_id', 'tag_id'], rows: true },
  albums: {
    key: ['id'],
    updates: ['name'],
    rows: true,
    unless: 'EXISTS (SELECT 1 FROM album_photos WHERE album_id = albums.id)',
  },
  album_photos: { key: ['photo_id', 'album_id'], rows: true },
  searches: { key: ['id'], updates: ['name', 'search', 'filter'], rows: true },
  kept_together: { key: ['photo_id', 'decision'], rows: true },
};

/** One row's way back: a fixed statement, and the values for it. */
type Step = [statement: number, ...values: (string | number | null)[]];

interface Entry extends Change {
  stale: Counter[];
  steps: Step[];
  /** Why undo stops here, for a step that it cannot take back. */
  refusal?: string;
}

const ENTRIES_KEPT = 200;

/**
 * The one door for the user's edits. Each is a transaction that is on disk before it is acknowledged, and triggers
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

  edit<Result extends Change>(stale: Counter[], work: () => Result): Result {
    const { result, steps } = this.#record(stale, work);
    // Also without steps: whoever is told of a change may undo it, and must not undo an earlier one instead.
    if (result.changed > 0) this.#add({ changed: result.changed, label: result.label, stale, steps });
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
    this.#undo = [...this.#undo.slice(1 - ENTRIES_KEPT), entry];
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
    connection.function('note_inverse', { varargs: true }, (...step) => void this.#steps?.push(step as Step));
    const invert = (event: string, inverse: string, row: 'old' | 'new', columns: string[]) => {
      const step = [this.#inverses.push(inverse) - 1, ...columns.map((name) => `${row}.${name}`)];
      connection.exec(`CREATE TEMP TRIGGER "${event}" AFTER ${event} BEGIN SELECT note_inverse(${step}); END`);
    };

    for (const [table, { key, updates, rows, unless = '0' }] of Object.entries(TRACKED)) {
      const where = key.map((name) => `${name} = ?`).join(' AND ');
      if (updates) {
        const inverse = `UPDATE ${table} SET ${updates.map((name) => `${name} = ?`)} WHERE ${where}`;
        invert(`UPDATE OF ${updates} ON ${table}`, inverse, 'old', [...updates, ...key]);
      }
      if (!rows) continue;
      const columns = this.#db.values<string>('SELECT name FROM pragma_table_info(?)', table);
      invert(`INSERT ON ${table}`, `DELETE FROM ${table} WHERE ${where} AND NOT ${unless}`, 'new', key);
      invert(`DELETE ON ${table}`, `INSERT OR IGNORE INTO ${table} VALUES (${columns.map(() => '?')})`, 'old', columns);
    }
  }
}
