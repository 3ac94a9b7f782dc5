// Hiding the rejected photos, and moving them all to the trash.
import { useMemo } from 'react';
import type { Filter } from '../../shared/contract/browse.ts';
import { countedItems } from '../../shared/plural.ts';
import { engine } from '../engine/client.ts';
import { useCall } from '../engine/queries.ts';
import { Previews } from '../files/Previews.tsx';
import { runTask } from '../files/tasks.tsx';
import { usePreferences } from '../navigation/preferences.ts';
import { countOf } from '../ui/format.ts';
import { confirm } from '../ui/questions.tsx';
import { toast } from '../ui/toast.tsx';

/** What a listing asks for: its filter, without the rejected where they are hidden. */
export function useWithoutHidden(filter: Filter): Filter {
  const hides = usePreferences((preferences) => preferences.hidesRejected);
  return useMemo(
    () => (hides && filter.rejected === undefined ? { ...filter, rejected: false } : filter),
    [hides, filter],
  );
}

export function useRejectedCount(filter: Filter): number {
  const { data } = useCall('photos.rejected', { filter }, { keepPrevious: true });
  return data ? data.ids.length + data.spared.length : 0;
}

export function useHiddenCount(filter: Filter): number {
  const rejected = useRejectedCount(filter);
  return useWithoutHidden(filter) === filter ? 0 : rejected;
}

export function toggleHidden(): void {
  const hidesRejected = !usePreferences.getState().hidesRejected;
  usePreferences.setState({ hidesRejected });
  toast(hidesRejected ? 'Rejected photos are hidden' : 'Rejected photos are shown');
}

const staying = (count: number) =>
  `${countOf(count, 'rejected photo stays', 'rejected photos stay')}, because a RAW file or movie that would go along is picked, starred or a favourite.`;

/** Those of one view, hidden or folded away or not. The question shows which they are. */
export async function trashRejected(filter: Filter): Promise<void> {
  const { ids, spared } = await engine.call('photos.rejected', { filter });
  if (ids.length === 0) return toast(spared.length > 0 ? staying(spared.length) : 'No photo here is rejected');
  const photos = await engine.call('photos.get', { ids });
  const { raws, videos } = await engine.call('files.trashedWith', { ids });
  const films = photos.filter(({ kind }) => kind === 'video').length;
  const favourites = photos.filter(({ favourite }) => favourite).length;
  const along = [raws > 0 && countOf(raws, 'RAW file'), videos > 0 && countOf(videos, 'Live Photo movie')];
  const notes = [
    raws + videos > 0 && `${along.filter(Boolean).join(' and ')} will go too.`,
    favourites > 0 && `${countOf(favourites, 'of them is a favourite', 'of them are favourites')}.`,
    spared.length > 0 && staying(spared.length),
    'Undo does not reverse this, but you can restore files from the system’s trash.',
  ];
  const what = countedItems(photos.length, films, (count, noun) => countOf(count, `rejected ${noun}`));
  const confirmed = await confirm({
    title: `Move ${what} to the trash?`,
    message: (
      <>
        <Previews photos={photos} />
        <p>{notes.filter(Boolean).join(' ')}</p>
      </>
    ),
    action: 'Move to trash',
    danger: true,
  });
  if (!confirmed) return;
  // Another window or program may have changed its mind while the question was open.
  const still = new Set((await engine.call('photos.rejected', { filter })).ids);
  await runTask('files.trash', { ids: ids.filter((id) => still.has(id)) });
}
