import type { Output } from '../../../shared/contract/index.ts';
import { toErrorData } from '../../../shared/errors.ts';
import { getDetails } from '../../library/listing.ts';
import { dismissCurrentTags, noteSidecarsWritten, staleSidecars } from '../../library/sidecars.ts';
import type { EngineContext } from '../context.ts';
import { eachPhoto } from '../library/eachPhoto.ts';

const CHECK_EVERY_MS = 500;

/** Returns the function that writes sidecars on request. With the setting on, it also keeps them up to date. */
export function sidecarWriter(context: EngineContext): (ids: number[]) => Promise<Output<'sidecars.write'>> {
  const { db, workers, mode } = context;
  let lastTurn: Promise<unknown> = Promise.resolve();

  /** One at a time: two photos can share a sidecar. */
  function write(ids: number[]): Promise<Output<'sidecars.write'>> {
    const turn = lastTurn.then(async () => {
      db.write([], () => dismissCurrentTags(db, ids));
      const { results, failures } = await eachPhoto(
        getDetails(db, ids),
        ({ path, rating, tags }) =>
          workers.run('writeSidecar', { photoPath: path, rating, keywords: tags.map((tag) => tag.path) }),
        1,
      );
      return { written: results.length, failures };
    });
    lastTurn = turn.catch(() => {});
    return turn;
  }

  async function writeStale(): Promise<void> {
    const { photoIds, upTo } = staleSidecars(db);
    if (photoIds.length === 0) return;
    const { failures } = await write(photoIds);
    db.write([], () => noteSidecarsWritten(db, photoIds, upTo));
    if (failures.length === 0) return;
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
