import { create } from 'zustand';
import type { Search } from '../../../shared/contract/searches.ts';
import { currentView, replaceView, type SearchView, useNavigation, type View } from '../../navigation/navigation.ts';
import { showPanel, usePreferences } from '../../navigation/preferences.ts';
import type { GroupSearch } from './groups.ts';

export type GroupView = SearchView & { search: GroupSearch };

export const isGroupView = (view: View): view is GroupView => view.kind === 'search' && view.search.kind === 'examples';

export const viewOf = <Kind extends Search>(search: Kind) => ({ kind: 'search' as const, search, filter: {} });

/** What the trays hold. It outlives the view of its results, so that examples can be gathered from anywhere. */
export const useGroupQuery = create<{ view: GroupView; shownInVisit: number | null }>(() => ({
  view: viewOf({ kind: 'examples', query: {} }),
  shownInVisit: null,
}));

export const groupView = (): GroupView => useGroupQuery.getState().view;

useNavigation.subscribe(({ current: { view, key } }, before) => {
  if (!isGroupView(view)) return;
  const left = before.current.view;
  // A search by region closes the trays to make room, so the way back opens them.
  if (left.kind === 'search' && !isGroupView(left) && usePreferences.getState().panel === null) showPanel('search');
  const kept = useGroupQuery.getState();
  // Going back to the results must not drop the examples that were gathered meanwhile.
  if (key !== before.current.key && key === kept.shownInVisit && view !== kept.view) replaceView(kept.view);
  else useGroupQuery.setState({ view, shownInVisit: key });
});

/** Puts a changed search where it lives: in the view, or in the trays alone while the user browses. */
export function store(view: SearchView): void {
  if (isGroupView(view) && !isGroupView(currentView())) useGroupQuery.setState({ view });
  else replaceView(view);
}
