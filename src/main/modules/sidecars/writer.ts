import pLimit from 'p-limit';
import type { FileFailure } from '../../../shared/contract/files.ts';
import type { Output } from '../../../shared/contract/index.ts';
import { toErrorData } from '../../../shared/errors.ts';
import { getDetails } from '../../library/listing.ts';
import { withFilesHeld } from '../../library/moves.ts';
import type { EngineContext, RunningTask } from '../context.ts';
import { eachPhoto } from '../eachPhoto.ts';
import { lastStaleSequence, noteSidecarsWritten, staleSidecars } from './staleSidecars.ts';
import { writeSidecarOf } from './writeSidecar.ts';

const CHECK_EVERY_MS = 500;
/** A sidecar that could not be written stays noted, and is tried again after this long, or by the next run. */
const RETRY_EVERY_MS = 10 * 60_000;
/** For another process that is moving files. What is then unwritten stays noted. */
const WAIT_AT_CLOSING_MS = 5000;

/** Returns the function that writes sidecars on request. With the setting on, it also keeps them up to date. */
export function sidecarWriter(context: EngineContext) {
  const { db, mode } = context;
  // One at a time: two photos can share a sidecar.
  const writing = pLimit(1);
  const waiting = new AbortController();

  function write(ids: number[], task?: RunningTask): Promise<Output<'sidecars.write'>> {
    const writeAll = async () => {
      const upTo = lastStaleSequence(db);
      const conflicts: FileFailure[] = [];
      const { results, failures } = await eachPhoto(
        getDetails(db, ids),
        async (photo) => {
          for (const reason of await writeSidecarOf(context, photo)) conflicts.push({ path: photo.path, reason });
          return photo.id;
        },
        { task, concurrency: 1 },
      );
      db.write([], () => noteSidecarsWritten(db, results, upTo));
      return { written: results.length, failures, conflicts };
    };
    // A photo that moved meanwhile would leave its new sidecar behind.
    return writing(() => withFilesHeld(context.libraryPaths, writeAll, task?.signal ?? waiting.signal));
  }

  /** The sequence at which each stale sidecar was last tried. */
  const tried = new Map<number, number>();
  let retryAt = 0;

  async function writeStale(): Promise<void> {
    const isRetry = Date.now() >= retryAt;
    if (isRetry) retryAt = Date.now() + RETRY_EVERY_MS;
    const stale = staleSidecars(db);
    const isUntried = ({ photoId, sequence }: (typeof stale)[number]) => tried.get(photoId) !== sequence;
    const hasUntried = stale.some(isUntried);
    const photoIds = (isRetry ? stale : stale.filter(isUntried)).map(({ photoId }) => photoId);
    if (photoIds.length === 0) return;
    tried.clear();
    for (const { photoId, sequence } of stale) tried.set(photoId, sequence);
    const { failures } = await write(photoIds);
    if (failures.length === 0 || !hasUntried) return;
    const others = failures.length > 1 ? ` and ${failures.length - 1} more` : '';
    throw new Error(`${failures[0].path}${others}: ${failures[0].reason}`);
  }

  let catchingUp: Promise<void> | undefined;
  function catchUp(): Promise<void> {
    catchingUp ??= writeStale()
      .catch((error) =>
        context.emit({ type: 'notice', message: `A sidecar could not be written. ${toErrorData(error).message}` }),
      )
      .finally(() => {
        catchingUp = undefined;
      });
    return catchingUp;
  }

  const timer = mode === 'watch' ? setInterval(catchUp, CHECK_EVERY_MS) : undefined;
  context.onClose(async () => {
    clearInterval(timer);
    setTimeout(() => waiting.abort(), WAIT_AT_CLOSING_MS).unref();
    await catchingUp;
    if (db.writes > 0) await catchUp();
  });
  return write;
}
