// An intent log for operations on files, which no transaction covers. The next launch settles those that a kill cut off.
import { toErrorData } from '../../shared/errors.ts';
import { hasEnded } from '../disk/temporaryFiles.ts';
import type { Db } from './db.ts';

/** A kind of operation, and how one that was cut off is finished or rolled back. */
export interface FileOperation<Details = unknown> {
  kind: string;
  /** Runs in a transaction. Returns false to be asked again at the next launch, as when a drive is away. */
  recover(db: Db, details: Details): boolean;
}

/** To be committed before the first file is touched. Returns the entry's id. */
export function beginOperation<Details>(db: Db, { kind }: FileOperation<Details>, details: Details): number {
  return db.insert('INSERT INTO file_journal VALUES (NULL, ?, ?, ?)', kind, process.pid, JSON.stringify(details));
}

export function endOperation(db: Db, id: number): void {
  db.run('DELETE FROM file_journal WHERE id = ?', id);
}

export function unlessDiskFull<Result>(write: () => Result): Result | undefined {
  try {
    return write();
  } catch (error) {
    if (toErrorData(error).code === 'disk-full') return undefined;
    throw error;
  }
}

interface Entry {
  id: number;
  kind: string;
  pid: number;
}

/** This process's own are those of an engine that died before this one. */
const isOfEndedEngine = ({ pid }: Entry) => pid === process.pid || hasEnded(pid);

export function recoverOperations(
  db: Db,
  fileOperations: readonly FileOperation[],
  isCutOff: (entry: Entry) => boolean = isOfEndedEngine,
): void {
  for (const { id, kind } of db.all<Entry>('SELECT id, kind, pid FROM file_journal ORDER BY id').filter(isCutOff)) {
    const operation = fileOperations.find((each) => each.kind === kind);
    const recover = () => {
      // Another process may have settled it meanwhile.
      const details = db.value<string>('SELECT details FROM file_journal WHERE id = ?', id);
      if (details && operation?.recover(db, JSON.parse(details))) endOperation(db, id);
    };
    // A library on a full disk must still open. The entry then stays for the next launch.
    unlessDiskFull(() => db.write([], recover));
  }
}
