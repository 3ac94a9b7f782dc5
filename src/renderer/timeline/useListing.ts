import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type RefObject, useLayoutEffect, useRef, useState } from 'react';
import type { Filter, Sort, SortedPhotos } from '../../shared/contract/browse.ts';
import { useWithoutHidden } from '../culling/rejected.tsx';
import { useFoldedStacks } from '../culling/stacks.ts';
import { isIndexing, useStatus } from '../engine/queries.ts';
import type { Viewport } from '../grid/useViewport.ts';
import { useSelection } from '../navigation/selection.ts';
import { holdBack } from './holdBack.ts';
import { listingOptions } from './listing.ts';

/** A pointer that has rested for longer aims at nothing. After the welcome screen, it is left lying over the grid. */
const AIMING_MS = 3000;
let pointerMovedAt = -Infinity;
window.addEventListener('pointermove', () => (pointerMovedAt = Date.now()), { capture: true, passive: true });

const isAimedAt = (element: Element | null): boolean =>
  Date.now() - pointerMovedAt < AIMING_MS && element?.matches(':hover') === true;

/** Whether the user has scrolled, has selected a photo or points at one. */
const isInUse = ({ top, scroller }: Viewport): boolean =>
  top() > 0 || useSelection.getState().ids.size > 0 || isAimedAt(scroller.current);

/** How many photos must stay where they are: those before the foot of a full screen that is in use. */
function photosToKeepStill(viewport: Viewport | null): number {
  if (!viewport || viewport.layout.height <= viewport.height || !isInUse(viewport)) return 0;
  return viewport.layout.rowEnd(viewport.layout.rowAt(viewport.top() + viewport.height));
}

/** A scrolled grid stays with its photos by itself. At the top, new ones would push the selected one out of sight. */
function useSelectionKeptInSight(ids: number[] | undefined, arriving: boolean, viewport: RefObject<Viewport | null>) {
  const before = useRef({ ids, arriving });
  useLayoutEffect(() => {
    const { focus, ids: selected } = useSelection.getState();
    const was = before.current;
    before.current = { ids, arriving };
    if (!was.arriving || focus === null || selected.size === 0 || viewport.current?.top() !== 0) return;
    const [from, to] = [was.ids, ids].map((list) => list?.indexOf(focus) ?? -1);
    if (from >= 0 && to > from) viewport.current.reveal(to);
  }, [ids, arriving, viewport]);
}

/** A listing that follows the library, except that indexing seldom moves the photos that the user is at. */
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
    shown = arriving && grew && shown ? holdBack(latest, shown, photosToKeepStill(viewport.current)) : latest;
    setState({ latest, shown, asked });
  }
  useSelectionKeptInSight(shown?.ids, arriving, viewport);
  return {
    query,
    shown,
    stacks,
    held: (latest?.ids.length ?? 0) - (shown?.ids.length ?? 0),
    showAll: () => setState({ ...state, shown: latest }),
  };
}
