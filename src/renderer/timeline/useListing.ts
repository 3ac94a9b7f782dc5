import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type RefObject, useState } from 'react';
import type { Filter, Sort, SortedPhotos } from '../../shared/contract/browse.ts';
import { useWithoutHidden } from '../culling/rejected.tsx';
import { useFoldedStacks } from '../culling/stacks.ts';
import { isIndexing, useStatus } from '../engine/queries.ts';
import type { Viewport } from '../grid/useViewport.ts';
import { holdBack } from './holdBack.ts';
import { listingOptions } from './listing.ts';

/** How many photos come before the foot of the screen, or 0 while they do not fill it. */
function photosInView(viewport: Viewport | null): number {
  if (!viewport || viewport.layout.height <= viewport.height) return 0;
  return viewport.layout.rowEnd(viewport.layout.rowAt(viewport.top() + viewport.height));
}

/** A listing that follows the library, except that indexing never moves the photos on screen. */
export function useListing(filter: Filter, sort: Sort, viewport: RefObject<Viewport | null>) {
  const listed = useWithoutHidden(filter);
  const query = useQuery({ ...listingOptions(listed, sort), placeholderData: keepPreviousData });
  const arriving =
    useStatus(
      (status) => isIndexing(status) && !status.progress.some(({ stage, paused }) => stage === 'photos' && paused),
    ) ?? false;
  const [state, setState] = useState<{ latest?: SortedPhotos; shown?: SortedPhotos; asked?: string }>({});

  const { photos: latest, folding, stacks } = useFoldedStacks(query.data, filter);
  const asked = query.isPlaceholderData ? state.asked : JSON.stringify([listed, sort, folding]);
  let { shown } = state;
  if (latest !== state.latest || asked !== state.asked || (!arriving && shown !== latest)) {
    const grew = latest && shown && asked === state.asked && latest.ids.length > shown.ids.length;
    shown = arriving && grew && shown ? holdBack(latest, shown, photosInView(viewport.current)) : latest;
    setState({ latest, shown, asked });
  }
  return {
    query,
    shown,
    stacks,
    held: (latest?.ids.length ?? 0) - (shown?.ids.length ?? 0),
    showAll: () => setState({ ...state, shown: latest }),
  };
}
