import { existsSync } from 'node:fs';
import type { FileFailure } from '../../../shared/contract/files.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { filesOfPhotos } from '../../library/files.ts';
import { beginOperation, endOperation } from '../../library/journal.ts';
import { setTrashed } from '../../library/photos.ts';
import { pathOf } from '../../library/subpaths.ts';
import type { EngineContext, RunningTask } from '../context.ts';
import { eachStep } from '../eachPhoto.ts';
import { finishTrashing, trashing } from './operations.ts';

const CANNOT_UNDO =
  'Moving photos to the trash cannot be undone here. Restore them from the system’s trash, and their marks return.';

/**
 * Moves exactly these photos' files to the system trash. Their marks are kept, and return with the files.
 * Sidecars stay, since another file of the shot may share them.
 */
export async function trashPhotos(
  context: EngineContext,
  ids: number[],
  task?: RunningTask,
): Promise<{ trashed: number; failures: FileFailure[] }> {
  const { db, history } = context;
  // Before the first file goes, so that an undo in the meantime cannot take back the marks that it has passed on.
  const withdraw = history.addIrreversible('Moved photos to the trash', CANNOT_UNDO);
  const failures: FileFailure[] = [];
  let trashed = 0;
  const trashOne = async ({ path, photoId }: { path: string; photoId: number }) => {
    const entry = db.write([], () => {
      // First, since the watcher may see the file go before the trash has answered.
      setTrashed(db, photoId, true);
      return beginOperation(db, trashing, { path, photoId });
    });
    let hasMoved = false;
    try {
      if (!existsSync(path)) throw new Error('It cannot be found. Is its drive connected?');
      await context.trash(path);
      hasMoved = true;
      trashed++;
    } catch (error) {
      failures.push({ path, reason: reasonFor(error) });
    }
    db.write([], () => {
      if (hasMoved) finishTrashing(db, photoId);
      else setTrashed(db, photoId, false);
      endOperation(db, entry);
    });
  };
  const files = filesOfPhotos(db, ids).map((file) => ({ path: pathOf(file), photoId: file.photoId as number }));
  await eachStep(files, trashOne, { task });
  if (trashed === 0) withdraw();
  return { trashed, failures };
}
