import { existsSync } from 'node:fs';
import pLimit from 'p-limit';
import type { FileFailure, Trashed } from '../../../shared/contract/files.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { assertStillAtPath } from '../../indexing/identity/stillAtPath.ts';
import { filesOfPhotos } from '../../library/files.ts';
import { beginOperation, endOperation, unlessDiskFull } from '../../library/journal.ts';
import { setTrashed } from '../../library/photos.ts';
import { pathOf } from '../../library/subpaths.ts';
import { videoIds } from '../../library/videos.ts';
import type { EngineContext, RunningTask } from '../context.ts';
import { eachStep } from '../eachPhoto.ts';
import { finishTrashing, trashing } from './operations.ts';

const CANNOT_UNDO =
  'Moving photos to the trash cannot be undone here. Restore them from the system’s trash, and their marks return.';

/** Two calls may name one photo, and the second must find it gone. */
const oneAtATime = () => pLimit(1);

/** Photos must be able to leave a full disk. The next scan then finds that they have gone. */
async function trashFile(context: EngineContext, photoId: number, path: string): Promise<FileFailure | undefined> {
  const { db, trash } = context;
  try {
    if (!existsSync(path)) throw new Error('It cannot be found. Is its drive connected?');
    await assertStillAtPath(context, photoId);
  } catch (error) {
    return { path, reason: reasonFor(error) };
  }

  const write = <Result>(work: () => Result) => unlessDiskFull(() => db.write([], work));
  const entry = write(() => {
    // First, since the watcher may see the file go before the trash has answered.
    setTrashed(db, photoId, true);
    return beginOperation(db, trashing, { path, photoId });
  });
  let failure: FileFailure | undefined;
  try {
    await trash(path);
  } catch (error) {
    failure = { path, reason: reasonFor(error) };
  }
  write(() => {
    if (failure) setTrashed(db, photoId, false);
    else finishTrashing(db, photoId);
    if (entry) endOperation(db, entry);
  });
  return failure;
}

/**
 * Moves exactly these photos' files to the system trash. A stack counts as one photo. Cancelling never divides one, and
 * if its cover cannot go, the rest stays too. Their marks are kept, and return with the files. Sidecars stay, since
 * another file of the shot may share them.
 */
export async function trashPhotos(context: EngineContext, stacks: number[][], task?: RunningTask): Promise<Trashed> {
  const { db, history } = context;
  // Before the first file goes, so that an undo in the meantime cannot take back the marks that it has passed on.
  const withdraw = history.addIrreversible('Moved photos to the trash', CANNOT_UNDO);
  const failures: FileFailure[] = [];
  const videos = videoIds(db);
  const trashed: number[] = [];
  const trashStack = async (ids: number[]) => {
    for (const id of ids) {
      for (const file of filesOfPhotos(db, [id])) {
        const failure = await trashFile(context, id, pathOf(file));
        if (failure) failures.push(failure);
        if (id !== ids[0]) continue;
        if (failure) return;
        trashed.push(id);
      }
    }
  };
  try {
    await eachStep(stacks, (ids) => context.shared(oneAtATime)(trashStack, ids), { task });
  } finally {
    if (trashed.length === 0) withdraw();
  }
  return { trashed: trashed.length, videos: trashed.filter((id) => videos.has(id)).length || undefined, failures };
}
