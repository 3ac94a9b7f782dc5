import { existsSync } from 'node:fs';
import type { FileFailure } from '../../../shared/contract/files.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { deleteFile, filesOfPhotos } from '../../library/files.ts';
import { setGone, setTrashed } from '../../library/photos.ts';
import { pathOf } from '../../library/subpaths.ts';
import type { EngineContext } from '../context.ts';

const CANNOT_UNDO =
  'Moving photos to the trash cannot be undone here. Restore them from the system’s trash, and their marks return.';

/**
 * Moves exactly these photos' files to the system trash. Their marks are kept, and return with the files.
 * Sidecars stay, since another file of the shot may share them.
 */
export async function trashPhotos(
  context: EngineContext,
  ids: number[],
): Promise<{ trashed: number; failures: FileFailure[] }> {
  const { db, history } = context;
  // Before the first file goes, so that an undo in the meantime cannot take back the marks that it has passed on.
  const withdraw = history.addIrreversible('Moved photos to the trash', CANNOT_UNDO);
  const failures: FileFailure[] = [];
  let trashed = 0;
  for (const file of filesOfPhotos(db, ids)) {
    const [path, photoId] = [pathOf(file), file.photoId as number];
    // First, since the watcher may see the file go before the trash has answered.
    db.write([], () => setTrashed(db, photoId, true));
    try {
      if (!existsSync(path)) throw new Error('It cannot be found. Is its drive connected?');
      await context.trash(path);
    } catch (error) {
      db.write([], () => setTrashed(db, photoId, false));
      failures.push({ path, reason: reasonFor(error) });
      continue;
    }
    trashed++;
    db.write(['files', 'photos', 'marks'], () => {
      deleteFile(db, file.id);
      setGone(db, photoId);
    });
  }
  if (trashed === 0) withdraw();
  return { trashed, failures };
}
