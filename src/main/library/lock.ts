import { threadId } from 'node:worker_threads';
import Sqlite from 'better-sqlite3';

/** A right that one process has at a time. SQLite holds it as a lock of the operating system, which dies with the process. */
export class ProcessLock {
  readonly #path: string;
  readonly #holder: Int32Array;
  #connection: Sqlite.Database | undefined;
  #isInherited = false;

  /**
   * Threads that succeed each other share `holder`, the id of the one that has the lock. One that is stuck in native
   * code cannot let go, but will never run again, so its successor has the right for as long as it stays.
   */
  constructor(path: string, holder: Int32Array = new Int32Array(1)) {
    this.#path = path;
    this.#holder = holder;
  }

  get held(): boolean {
    return this.#connection !== undefined || (this.#isInherited && Atomics.load(this.#holder, 0) !== 0);
  }

  tryToTake(): boolean {
    if (this.held) return true;
    const connection = new Sqlite(this.#path, { timeout: 0 });
    try {
      connection.pragma('journal_mode = MEMORY');
      connection.exec('BEGIN EXCLUSIVE');
      this.#connection = connection;
      Atomics.store(this.#holder, 0, threadId);
    } catch (error) {
      connection.close();
      if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    }
    this.#isInherited = !this.#connection;
    return this.held;
  }

  release(): void {
    this.#connection?.close();
    this.#connection = undefined;
    this.#isInherited = false;
    Atomics.compareExchange(this.#holder, 0, threadId, 0);
  }
}
