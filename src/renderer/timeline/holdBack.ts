import type { SortedPhotos } from '../../shared/contract/browse.ts';
import { keepPhotos } from './keepPhotos.ts';

/**
 * `latest` without the new photos that would land among or before the first `inView` photos of `shown`. The rows on
 * screen then stay exactly as they are, while the list grows below them. It never holds back more photos than it
 * shows, or a first import would keep most of the library waiting behind its first screenful.
 */
export function holdBack(latest: SortedPhotos, shown: SortedPhotos, inView: number): SortedPhotos {
  const pinned = new Set(shown.ids.slice(0, inView));
  const last = latest.ids.findLastIndex((id) => pinned.has(id));
  const kept = keepPhotos(latest, (index) => index > last || pinned.has(latest.ids[index]));
  return kept.ids.length * 2 < latest.ids.length ? latest : kept;
}
