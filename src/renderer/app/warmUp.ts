import { engine } from '../engine/client.ts';
import { whenStill } from '../engine/stillness.ts';

const AFTER_MS = 1500;

/** The engine loads its search index on first use. This has it do so while the user is still looking around. */
export function warmUpSearch(photoId: number): void {
  setTimeout(async () => {
    await whenStill();
    // A failure will be met again, and shown, by a search that the user asks for.
    engine.call('search.examples', { query: { like: [{ source: { photoId } }] }, top: 1 }).catch(() => {});
  }, AFTER_MS);
}
