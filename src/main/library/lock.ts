import Sqlite from 'better-sqlite3';

/** A right that one process has at a time. SQLite holds it as a lock of the operating system, which dies with the process. */
export class ProcessLock {
  readonly #path: string;
  #connection: Sqlite.Database | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  get held(): boolean {
    return this.#connection !== undefined;
  }

  tryToTake(): boolean {
    if (this.held) return true;
    const connection = new Sqlite(this.#path, { timeout: 0 });
    try {
      connection.pragma('journal_mode = MEMORY');
      connection.exec('BEGIN EXCLUSIVE');
      this.#connection = connection;
    } catch (error) {
      connection.close();
      if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    }
    return this.held;
  }

  release(): void {
    this.#connection?.close();
    this.#connection = undefined;
  }
}
