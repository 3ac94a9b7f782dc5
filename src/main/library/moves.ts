// While Tessera moves files, the disk and the library disagree. No process may then scan, or write beside a photo.
import { setTimeout as delay } from 'node:timers/promises';
import { TesseraError } from '../../shared/errors.ts';
import type { Db } from './db.ts';
import { type FileOperation, recoverOperations } from './journal.ts';
import type { LibraryPaths } from './libraryPaths.ts';
import { ProcessLock } from './lock.ts';

/** The kind of the journal's entries that hold scans back. */
export const MOVE = 'move';

const POLL_MS = 25;

const hasOpenMoves = (db: Db) => db.value('SELECT 1 FROM file_journal WHERE kind = ?', MOVE) !== undefined;

/** Runs `work` while no other work moves files, in this process or another. The signal ends the wait for that. */
export async function withFilesHeld<Result>(
  libraryPaths: LibraryPaths,
  work: () => Result | Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  const lock = new ProcessLock(libraryPaths.filesLock);
  while (!lock.tryToTake()) {
    if (signal.aborted) throw new TesseraError('conflict', 'Stopped while waiting for other work on files.');
    await delay(POLL_MS);
  }
  try {
    return await work();
  } finally {
    lock.release();
  }
}

/** For the holder of the files, to whom every open move is one that was cut off. */
export function recoverMoves(db: Db, operations: readonly FileOperation[]): void {
  recoverOperations(db, operations, ({ kind }) => kind === MOVE);
}

export class FilesMoved extends Error {}

/**
 * Waits for moves to end, and settles those of a process that was killed. Returns a check that throws `FilesMoved` once
 * another has begun, from when on nothing that was seen on disk may be recorded.
 */
export async function afterMoves(
  { db, libraryPaths }: { db: Db; libraryPaths: LibraryPaths },
  operations: readonly FileOperation[],
  signal: AbortSignal,
): Promise<() => void> {
  const revision = () => db.revision('moves');
  const settle = () => {
    recoverMoves(db, operations);
    return revision();
  };
  const before = revision();
  const seen = hasOpenMoves(db) ? await withFilesHeld(libraryPaths, settle, signal) : before;
  return () => {
    if (revision() !== seen) throw new FilesMoved();
  };
}
