import type { SortedPhotos } from '../../shared/contract/browse.ts';

/** The listing with only the photos at the indexes that `keeps` accepts. */
export function keepPhotos(photos: SortedPhotos, keeps: (index: number) => boolean): SortedPhotos {
  const ids = photos.ids.filter((_, index) => keeps(index));
  if (ids.length === photos.ids.length) return photos;

  let index = 0;
  const days = photos.days.flatMap((run) => {
    let count = 0;
    for (const end = index + run.count; index < end; index++) if (keeps(index)) count++;
    return count > 0 ? [{ ...run, count }] : [];
  });
  return { ...photos, ids, aspects: photos.aspects.filter((_, position) => keeps(position)), days };
}
