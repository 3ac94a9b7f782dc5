import type { FileFailure } from '../../shared/contract/files.ts';
import { reasonFor } from '../../shared/reasons.ts';

/** Leaves the user's workers room for the viewer and for searches. */
const AT_ONCE = 2;

/** Works through the photos' files. One that fails, or is offline, is reported and stops nothing. */
export async function eachPhoto<Photo extends { path: string; online: boolean }, Result>(
  photos: Photo[],
  work: (photo: Photo) => Promise<Result>,
  atOnce = AT_ONCE,
): Promise<{ results: Result[]; failures: FileFailure[] }> {
  const results: Result[] = [];
  const failures: FileFailure[] = [];
  const queue = photos.values();
  const takeTurns = async () => {
    for (const photo of queue) {
      try {
        if (!photo.online) throw new Error('Its drive is not connected.');
        results.push(await work(photo));
      } catch (error) {
        failures.push({ path: photo.path, reason: reasonFor(error) });
      }
    }
  };
  await Promise.all(Array.from({ length: atOnce }, takeTurns));
  return { results, failures };
}
