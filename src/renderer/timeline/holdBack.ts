import type { SortedPhotos } from '../../shared/contract/browse.ts';

/**
 * `latest` without the new photos that would land among or before the first `inView` photos of `shown`. The rows on
 * screen then stay exactly as they are, while the list grows below them.
 */
export function holdBack(latest: SortedPhotos, shown: SortedPhotos, inView: number): SortedPhotos {
  const pinned = new Set(shown.ids.slice(0, inView));
  const last = latest.ids.findLastIndex((id) => pinned.has(id));
  const keeps = (index: number) => index > last || pinned.has(latest.ids[index]);
  const ids = latest.ids.filter((_, index) => keeps(index));
  if (ids.length === latest.ids.length) return latest;

  let index = 0;
  const days = latest.days.flatMap(({ day, count }) => {
    let kept = 0;
    for (const end = index + count; index < end; index++) if (keeps(index)) kept++;
    return kept > 0 ? [{ day, count: kept }] : [];
  });
  return { ids, aspects: latest.aspects.filter((_, position) => keeps(position)), days };
}
