import type { FileFailure } from '../../../shared/contract/files.ts';
import type { Output } from '../../../shared/contract/index.ts';
import { toErrorData } from '../../../shared/errors.ts';
import { getDetails } from '../../library/listing.ts';
import type { EngineContext } from '../context.ts';
import { eachPhoto } from '../eachPhoto.ts';
import { lastStaleSequence, noteSidecarsWritten, staleSidecars } from './staleSidecars.ts';
import { writeSidecarOf } from './writeSidecar.ts';

const CHECK_EVERY_MS = 500;
/** A sidecar that could not be written stays noted, and is tried again after this long, or by the next run. */
const RETRY_EVERY_MS = 10 * 60_000;

/** Returns the function that writes sidecars on request. With the setting on, it also keeps them up to date. */
export function sidecarWriter(context: EngineContext): (ids: number[]) => Promise<Output<'sidecars.write'>> {
  const { db, mode } = context;
  let lastTurn: Promise<unknown> = Promise.resolve();

  /** One at a time: two photos can share a sidecar. */
  function write(ids: number[]): Promise<Output<'sidecars.write'>> {
    const turn = lastTurn.then(async () => {
      const upTo = lastStaleSequence(db);
      const conflicts: FileFailure[] = [];
      const { results, failures } = await eachPhoto(
        getDetails(db, ids),
        async (photo) => {
          for (const reason of await writeSidecarOf(context, photo)) conflicts.push({ path: photo.path, reason });
          return photo.id;
        },
        1,
      );
      db.write([], () => noteSidecarsWritten(db, results, upTo));
      return { written: results.length, failures, conflicts };
    });
    lastTurn = turn.catch(() => {});
    return turn;
  }

  /** The sequence at which each stale sidecar was last tried. */
  const tried = new Map<number, number>();
  let retryAt = 0;

  async function writeStale(): Promise<void> {
    const isRetry = Date.now() >= retryAt;
    if (isRetry) retryAt = Date.now() + RETRY_EVERY_MS;
    const stale = staleSidecars(db);
    const isNews = ({ photoId, sequence }: (typeof stale)[number]) => tried.get(photoId) !== sequence;
    const hasNews = stale.some(isNews);
    const photoIds = (isRetry ? stale : stale.filter(isNews)).map(({ photoId }) => photoId);
    if (photoIds.length === 0) return;
    tried.clear();
    for (const { photoId, sequence } of stale) tried.set(photoId, sequence);
    const { failures } = await write(photoIds);
    if (failures.length === 0 || !hasNews) return;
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
    await catchingUp;
    if (db.writes > 0) await catchUp();
  });
  return write;
}
