import { type RefObject, useEffect, useRef, useState } from 'react';
import { BY_HAND } from '../../shared/albumOrder.ts';
import type { AlbumDestination } from '../../shared/contract/albums.ts';
import type { Filter, Sort } from '../../shared/contract/browse.ts';
import type { Album } from '../../shared/contract/organise.ts';
import { anyPhotos, onePhoto, useCommands } from '../commands/registry.ts';
import { useWithoutHidden } from '../culling/rejected.tsx';
import { edit } from '../engine/edits.ts';
import { useCall } from '../engine/queries.ts';
import { isGridShown } from '../grid/useListCommands.ts';
import type { Viewport } from '../grid/useViewport.ts';
import { rewind } from '../navigation/navigation.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { useSelection } from '../navigation/selection.ts';
import { toast } from '../ui/toast.tsx';
import { exportFromAlbum } from './actions.tsx';

export interface Sorting {
  /** The album that is listed, if one is. */
  album: Album | undefined;
  sort: Sort;
  setSort(sort: Sort): void;
}

/** An album that is ordered by hand always opens so. Another order of it lasts for the visit. */
export function useSorting({ albumId }: Filter): Sorting {
  const albums = useCall('albums.list', {}, { enabled: albumId !== undefined }).data;
  const album = albums?.find(({ id }) => id === albumId);
  const preferred = usePreferences((preferences) => preferences.sort);
  const [forVisit, setForVisit] = useState<{ albumId?: number; sort: Sort }>();
  return {
    album,
    sort: album?.byHand ? (forVisit && forVisit.albumId === albumId ? forVisit.sort : BY_HAND) : preferred,
    setSort(sort) {
      if (album?.byHand) setForVisit({ albumId, sort });
      else usePreferences.setState({ sort });
      rewind();
    },
  };
}

/** Answers the commands of an album's listing. Returns what the grid calls when photos are dropped between others. */
export function useAlbumCommands(
  { album, sort, setSort }: Sorting,
  filter: Filter,
  listed: readonly number[] | undefined,
  viewport: RefObject<Viewport | null>,
) {
  const shownFilter = useWithoutHidden(filter);
  /** The photo that keys have moved. It stays in view for as long as it has the focus, however late the list follows. */
  const followed = useRef<number | null>(null);
  useEffect(() => {
    const { focus } = useSelection.getState();
    const index = focus !== null && focus === followed.current ? (listed?.indexOf(focus) ?? -1) : -1;
    if (index >= 0) viewport.current?.reveal(index);
  }, [listed, viewport]);

  async function arrange(ids: number[], to: AlbumDestination): Promise<void> {
    if (!album) return;
    if (album.byHand && sort.by !== 'manual') {
      // The move would mean nothing in the album's own order, which is not on show.
      toast('Photos move only in the album’s own order.', {
        action: { label: 'Show it', run: () => setSort(BY_HAND) },
      });
      return;
    }
    await edit('albums.arrange', { id: album.id, ids, to, filter: shownFilter, sort });
  }

  const step = (to: AlbumDestination) => ({
    when: (ids: number[]) => anyPhotos(ids) && isGridShown(),
    run(ids: number[]) {
      followed.current = useSelection.getState().focus;
      return arrange(ids, to);
    },
  });
  useCommands(
    album
      ? {
          moveEarlier: step('earlier'),
          moveLater: step('later'),
          moveFirst: step('first'),
          moveLast: step('last'),
          makeAlbumCover: { when: onePhoto, run: ([photoId]) => edit('albums.setCover', { id: album.id, photoId }) },
          exportPhotos: {
            when: (ids) => ids.length === 0 && Boolean(listed?.length),
            run: () => exportFromAlbum(album, [...(listed ?? [])]),
          },
        }
      : {},
    'view',
  );
  return album && ((ids: number[], before: number | undefined) => arrange(ids, before ? { before } : 'last'));
}
