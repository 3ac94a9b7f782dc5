import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { Filter } from '../../shared/contract/browse.ts';
import { tagIdsIn } from '../../shared/filterParts.ts';
import { callOptions } from '../engine/queries.ts';
import { keyOf } from '../search/query/groups.ts';
import { smartAlbumIdOf } from './collections.ts';
import { currentView, replaceView } from './navigation.ts';

/** Whether a filter names something that can be renamed, moved or deleted. A smart album is never widened. */
export const canGoStale = (filter: Filter): boolean =>
  !smartAlbumIdOf(currentView()) && (Boolean(filter.folder ?? filter.albumId) || tagIdsIn(filter).length > 0);

/** Moves the view on when its folder, tag or album goes. A visit in the history is moved on when the user returns. */
export function useCurrentFilter(filter: Filter): void {
  const { data, isFetching } = useQuery({
    ...callOptions('filters.current', { filter }),
    enabled: canGoStale(filter),
    // An answer from an earlier visit could send the view back to where its folder no longer is.
    gcTime: 0,
  });
  useEffect(() => {
    const view = currentView();
    if (data && !isFetching && canGoStale(filter) && view.filter === filter && keyOf(data) !== keyOf(filter))
      replaceView({ ...view, filter: data });
  }, [filter, data, isFetching]);
}
