import { MAX_THUMBNAILS } from '../../shared/limits.ts';
import { engine } from '../engine/client.ts';
import { photoCache } from '../engine/photos.ts';
import { whenStill } from '../engine/stillness.ts';
import { thumbnailCache } from '../engine/thumbnails.ts';
import { useNavigation } from '../navigation/navigation.ts';

const AFTER_MS = 1500;

/** The grid would ask for these only once it has laid out the whole listing. */
export function loadFirstScreen(ids: readonly number[]): void {
  const { anchor } = useNavigation.getState().current.memory;
  const start = anchor ? Math.max(0, ids.indexOf(anchor.id)) : 0;
  const first = ids.slice(start, start + 2 * MAX_THUMBNAILS);
  // The grid asks again for what fails here.
  photoCache.load(first).catch(() => {});
  thumbnailCache.lookAhead(first.slice(0, MAX_THUMBNAILS));
}

/** The engine loads its search index on first use. This has it do so while the user is still looking around. */
export function warmUpSearch(photoId: number): void {
  setTimeout(async () => {
    await whenStill();
    // A failure will be met again, and shown, by a search that the user asks for.
    engine.call('search.examples', { query: { like: [{ source: { photoId } }] }, top: 1 }).catch(() => {});
  }, AFTER_MS);
}
