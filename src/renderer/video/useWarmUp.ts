import { useEffect } from 'react';
import type { Photo } from '../../shared/contract/browse.ts';
import { engine } from '../engine/client.ts';
import { whenStill } from '../engine/stillness.ts';
import { playsAsItIs } from './useVideoSource.ts';

const AFTER_MS = 1000;
/** An idle worker lives for five minutes. */
const WARM_FOR_MS = 240_000;

let warmUntil = 0;

async function warmUpFor(id: number): Promise<void> {
  await whenStill();
  if (Date.now() < warmUntil || playsAsItIs(await engine.call('videos.playback', { id }))) return;
  if (Date.now() < warmUntil) return;
  warmUntil = Date.now() + WARM_FOR_MS;
  await engine.call('videos.warmUp', {});
}

/** Gets the converter ready while a video that needs it is in view. */
export function useWarmUp({ id, kind, coverOf }: Photo): void {
  // Asking about a Motion Photo would copy its movie out of its file, for every tile in view.
  const hasOwnFile = kind === 'video' || coverOf.includes('live');
  useEffect(() => {
    if (!hasOwnFile) return;
    // A failure will be met again, and shown, when the video is opened.
    const timer = setTimeout(() => warmUpFor(id).catch(() => {}), AFTER_MS);
    return () => clearTimeout(timer);
  }, [id, hasOwnFile]);
}
