import { create } from 'zustand';
import type { Sort } from '../../shared/contract/photos.ts';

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
  viewerDetails: boolean;
  /** The keys of the sidebar's rows and sections that the user has opened or closed. */
  expanded: Record<string, boolean>;
}

export const ROW_HEIGHTS = { least: 80, most: 400, step: 20 };

export const usePreferences = create<Preferences>(() => ({
  rowHeight: 140,
  sort: { by: 'date', descending: true },
  grouping: 'day',
  sidebar: true,
  panel: null,
  viewerDetails: false,
  expanded: {},
}));

export function showPanel(panel: Panel | null): void {
  usePreferences.setState({ panel });
}
