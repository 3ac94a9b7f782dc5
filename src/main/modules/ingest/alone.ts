import { join } from 'node:path';
import { TesseraError } from '../../../shared/errors.ts';
import { recoverOperations } from '../../library/journal.ts';
import { ProcessLock } from '../../library/lock.ts';
import type { EngineContext } from '../context.ts';
import { copyingShot } from './operation.ts';

/** Runs `work` while no process imports, and no hidden file of an import is left. Otherwise fails with `refusal`. */
export async function withoutOtherImport<Result>(
  { db, libraryPaths }: EngineContext,
  refusal: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const lock = new ProcessLock(join(libraryPaths.folder, 'importing.lock'));
  if (!lock.tryToTake()) throw new TesseraError('conflict', refusal);
  try {
    // A command that was killed while this engine was open.
    recoverOperations(db, [copyingShot]);
    return await work();
  } finally {
    lock.release();
  }
}
