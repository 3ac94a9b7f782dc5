import { useSyncExternalStore } from 'react';
import { create } from 'zustand';
import type { Sort } from '../../shared/contract/browse.ts';

export type Panel = 'search' | 'details';

/** How the window is arranged. It is remembered between launches. */
export interface Preferences {
  /** The height that rows of photos aim for. */
  rowHeight: number;
  sort: Sort;
  grouping: 'day' | 'month';
  sidebar: boolean;
  /** What stands to the right of the photos. */
  panel: Panel | null;
  /** A map above lists and searches, which narrows them to its area. */
  showsMap: boolean;
  viewerDetails: boolean;
  viewerFaces: boolean;
  /** In the viewer, the object under the pointer lights up. */
  pointsAtObjects: boolean;
  /** The results of a search by region show only the part that matched. */
  resultsAsCrops: boolean;
  /** After which marks the focus moves on to the next photo. */
  advances: 'never' | 'after-flags' | 'always';
  /** These two are about listings. */
  hidesRejected: boolean;
  foldsStacks: boolean;
  /** The keys of the sidebar's rows and sections that the user has opened or closed. */
  expanded: Record<string, boolean>;
}

/** Thumbnails would blur in taller rows. */
export const ROW_HEIGHTS = { min: 80, max: 320, step: 20 };

export const usePreferences = create<Preferences>(() => ({
  rowHeight: 140,
  sort: { by: 'date', descending: true },
  grouping: 'day',
  sidebar: true,
  panel: null,
  showsMap: false,
  viewerDetails: false,
  viewerFaces: false,
  pointsAtObjects: true,
  resultsAsCrops: false,
  advances: 'after-flags',
  hidesRejected: false,
  foldsStacks: true,
  expanded: {},
}));

export function showPanel(panel: Panel | null): void {
  usePreferences.setState({ panel });
}

/** A narrow window has room for the photos and one column beside them. */
const narrow = () => matchMedia('(width < 860px)').matches;

function onResize(listener: () => void) {
  window.addEventListener('resize', listener);
  return () => window.removeEventListener('resize', listener);
}

export function useSidebarShown(): boolean {
  const isNarrow = useSyncExternalStore(onResize, narrow);
  return usePreferences(({ sidebar, panel }) => sidebar && !(isNarrow && panel));
}

export function toggleSidebar(): void {
  usePreferences.setState(({ sidebar, panel }) =>
    narrow() && panel ? { sidebar: true, panel: null } : { sidebar: !sidebar },
  );
}
