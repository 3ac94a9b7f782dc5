import type { Db } from '../../library/db.ts';
import { beginOperation, endOperation, unlessDiskFull } from '../../library/journal.ts';
import { recoverMoves, withFilesHeld } from '../../library/moves.ts';
import type { EngineContext } from '../context.ts';
import { type Moving, moving } from './operation.ts';

/** The intent is on the disk before the first file is touched, power cut or not. It takes the place of `replaced`. */
export function beginMove(db: Db, move: Moving, replaced?: number): number {
  return db.writeDurably(['moves'], () => {
    if (replaced) endOperation(db, replaced);
    return beginOperation(db, moving, move);
  });
}

/** Records what was done. Where the library's disk is full, the entry stays and is settled before the next scan. */
export function endMove(db: Db, entry: number, record?: () => void): void {
  db.write([], () => {
    record?.();
    endOperation(db, entry);
  });
}

/** Runs `work` alone with the files, after whatever was cut off has been settled. Scans wait for its end. */
export function whileMoving<Result>(
  { db, libraryPaths }: EngineContext,
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  const run = async () => {
    recoverMoves(db, [moving]);
    const hold = beginMove(db, { kind: 'hold' });
    try {
      return await work();
    } finally {
      unlessDiskFull(() => endMove(db, hold));
    }
  };
  return withFilesHeld(libraryPaths, run, signal);
}
