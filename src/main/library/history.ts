import pLimit from 'p-limit';
import type { Change } from '../../shared/contract/organise.ts';
import { TesseraError } from '../../shared/errors.ts';
import type { Counter, Db } from './db.ts';
import { Inverses, type Step } from './inverses.ts';

/** A change to files, which knows how to take itself back. If `reverse` fails, it stays in the history. */
export interface FileEdit extends Change {
  reverse(): Promise<{
    /** Does again what has been taken back. */
    opposite?: FileEdit;
    /** What is left to take back, as after a cancel. */
    rest?: FileEdit;
    /** Why not all of it has been. */
    problem?: Error;
  }>;
}

type Entry = RowEdit | FileEdit;
type Direction = 'undo' | 'redo';

interface RowEdit extends Change {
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
  /** Made at the first edit, so that a query does not pay for the triggers. */
  #inverses: Inverses | undefined;
  #undo: Entry[] = [];
  #redo: Entry[] = [];
  /** Files take time to move. An undo that comes meanwhile waits, and so takes back the step that the user means. */
  readonly #onFiles = pLimit(1);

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

  /** For work that changes files. It gives no `edit` if it came to nothing. */
  editFiles<Answer>(work: () => Promise<{ answer: Answer; edit?: FileEdit }>): Promise<Answer> {
    return this.#onFiles(async () => {
      const { answer, edit } = await work();
      if (edit) this.#add(edit);
      return answer;
    });
  }

  undo(): Change | null | Promise<Change | null> {
    return this.#step('undo');
  }

  redo(): Change | null | Promise<Change | null> {
    return this.#step('redo');
  }

  clear(): void {
    this.#undo = [];
    this.#redo = [];
  }

  #add(entry: Entry): void {
    this.#undo = [...this.#undo.slice(1 - MAX_ENTRIES), entry];
    this.#redo = [];
  }

  #stacksFor(direction: Direction): [from: Entry[], to: Entry[]] {
    return direction === 'undo' ? [this.#undo, this.#redo] : [this.#redo, this.#undo];
  }

  #step(direction: Direction): Change | null | Promise<Change | null> {
    const next = () => this.#stacksFor(direction)[0].at(-1);
    const reverseNext = () => {
      const entry = next();
      if (!entry) return null;
      return 'reverse' in entry ? this.#reverseFiles(entry, direction) : this.#reverseRows(entry, direction);
    };
    const mustQueue = this.#onFiles.activeCount + this.#onFiles.pendingCount > 0 || 'reverse' in (next() ?? {});
    return mustQueue ? this.#onFiles<[], Change | null>(reverseNext) : reverseNext();
  }

  async #reverseFiles(entry: FileEdit, direction: Direction): Promise<Change> {
    const { opposite, rest, problem } = await entry.reverse();
    // Edits may have been made meanwhile, which empty the redo stack.
    const [from, to] = this.#stacksFor(direction);
    if (from.includes(entry)) from.splice(from.indexOf(entry), 1, ...(rest ? [rest] : []));
    if (opposite) to.push(opposite);
    if (problem) throw problem;
    return { changed: entry.changed, label: entry.label };
  }

  #reverseRows(entry: RowEdit, direction: Direction): Change {
    const [from, to] = this.#stacksFor(direction);
    if (entry.refusal) throw new TesseraError('conflict', entry.refusal);
    try {
      const { steps } = this.#record(entry.stale, () => {
        this.#inverses?.replay(entry.steps);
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
    this.#inverses ??= new Inverses(this.#db);
    return this.#inverses.record(() => this.#db.writeDurably(stale, work));
  }
}
