import { TesseraError, toErrorData } from '../../../shared/errors.ts';
import type { Db } from '../../library/db.ts';
import { isDamage } from '../../library/integrity.ts';
import type { LibraryPaths } from '../../library/libraryPaths.ts';
import type { Pool } from '../../workers/pool.ts';
import type { Derived } from '../derived.ts';

export interface StageSetup {
  db: Db;
  libraryPaths: LibraryPaths;
  derived: Derived;
  pool: Pool;
}

/** Runs in a worker, and gives back how to record its result. Records are written in batches. */
export type WorkItem = () => Promise<() => void>;

/** One kind of background work. What it has left is read from the database, so a kill at any moment resumes. */
export interface Stage {
  readonly name: string;
  readonly label: string;
  /** A module's stage that goes ahead of the describers, since it changes what the user sees of new photos. */
  readonly isEarly?: boolean;
  /** The next piece of work that is not under way. */
  next(): WorkItem | undefined;
  /** Work that is waiting or under way. Unless asked `exactly`, it may take several calls to find it all. */
  remaining(exactly?: boolean): number;
  /** Whether nothing remains. It is asked after every batch, so it does not count. */
  isDone(): boolean;
  /** Forgets what it holds in memory, after results could not be written. */
  reset(): void;
}

/** A fault that every file would meet, and that must not be blamed on the one that met it first. */
export function isFatal(error: unknown): boolean {
  return (
    toErrorData(error).code === 'disk-full' ||
    (error instanceof TesseraError && error.code === 'engine-stopped') ||
    isDamage(error)
  );
}

/** For `catch`, where work goes on without a file that fails. */
export function unlessFatal(error: unknown): undefined {
  if (isFatal(error)) throw error;
}
