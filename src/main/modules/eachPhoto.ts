import pMap from 'p-map';
import type { FileFailure } from '../../shared/contract/files.ts';
import { reasonFor } from '../../shared/reasons.ts';
import type { RunningTask } from './context.ts';

/** Leaves the user's workers room for the viewer and for searches. */
const CONCURRENCY = 2;

/**
 * Reports progress through the items. Once the task is cancelled, no more begin. Those under way finish, or give up by
 * throwing the signal's reason.
 */
export async function eachStep<Item>(
  items: Item[],
  work: (item: Item) => Promise<void>,
  { task, concurrency = 1 }: { task?: RunningTask; concurrency?: number },
): Promise<void> {
  let done = 0;
  task?.report(done, items.length);
  const step = async (item: Item) => {
    if (task?.signal.aborted) return;
    try {
      await work(item);
      task?.report(++done, items.length);
    } catch (error) {
      if (error !== task?.signal.reason) throw error;
    }
  };
  await pMap(items, step, { concurrency });
}

/** Works through the photos' files. One that fails, or is offline, is reported and stops nothing. */
export async function eachPhoto<Photo extends { path: string; online: boolean }, Result>(
  photos: Photo[],
  work: (photo: Photo) => Promise<Result>,
  { task, concurrency = CONCURRENCY }: { task?: RunningTask; concurrency?: number } = {},
): Promise<{ results: Result[]; failures: FileFailure[] }> {
  const results: Result[] = [];
  const failures: FileFailure[] = [];
  const attempt = async (photo: Photo) => {
    try {
      if (!photo.online) throw new Error('Its drive is not connected.');
      results.push(await work(photo));
    } catch (error) {
      if (error === task?.signal.reason) throw error;
      failures.push({ path: photo.path, reason: reasonFor(error) });
    }
  };
  await eachStep(photos, attempt, { task, concurrency });
  return { results, failures };
}
