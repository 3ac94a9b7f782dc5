import type { Photo } from '../../shared/contract/browse.ts';
import { engine } from '../engine/client.ts';
import { inTurn } from '../engine/edits.ts';
import { MAX_EXAMINED } from './useMarks.ts';

/** Gives a mark to the photos, or takes it off if all have it. A quick second key waits, and sees what the first did. */
export function toggleMark(ids: number[], has: (photo: Photo) => boolean, set: (isOn: boolean) => Promise<unknown>) {
  return inTurn(async () => {
    const photos = await engine.call('photos.get', { ids: ids.slice(0, MAX_EXAMINED) });
    await set(!photos.every(has));
  });
}
