import type { IncomingShot } from '../../shared/contract/ingest.ts';
import { countedItems } from '../../shared/plural.ts';
import { countOf } from '../ui/format.ts';

/** As "12 photos and 1 video". `adjective` goes before each noun. */
export function countShots(shots: IncomingShot[], adjective = ''): string {
  const videos = shots.filter(({ kind }) => kind === 'video').length;
  return countedItems(shots.length, videos, (count, noun) => countOf(count, `${adjective} ${noun}`.trim()));
}
