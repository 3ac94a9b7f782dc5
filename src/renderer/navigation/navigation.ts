import { create } from 'zustand';
import type { Filter } from '../../shared/contract/browse.ts';
import type { Search } from '../../shared/contract/searches.ts';
import type { Camera } from '../../shared/places.ts';
import { clearSelection, type Selection, useSelection } from './selection.ts';

export interface SearchView {
  kind: 'search';
  search: Search;
  filter: Filter;
  /** The saved search that it was opened from. */
  savedId?: number;
}

export interface PeopleView {
  kind: 'people';
  filter: Filter;
  /** Without one, it shows everyone. */
  personId?: number;
  isReviewing?: boolean;
}

export interface PlacesView {
  kind: 'places';
  filter: Filter;
  isList?: boolean;
  /** Without one, the map takes in all the photos. */
  camera?: Camera;
}

interface ListingView {
  kind: 'listing';
  filter: Filter;
  /** The part of the filter that is its title, where narrowing has added one that would else be taken for that. */
  titlePart?: keyof Filter | 'none';
  /** The smart album that it was opened from. */
  smartAlbumId?: number;
  /** The trip that it was opened from, which is its title for as long as its filter has these dates. */
  trip?: { name: string; from: string; to: string };
}

export type View =
  | ListingView
  | PlacesView
  | PeopleView
  | { kind: 'albums'; filter: Filter; folderId: number | null }
  | { kind: 'compare'; filter: Filter; ids: number[] }
  | { kind: 'years' | 'suggestions' | 'piles' | 'duplicates' | 'missing' | 'problems'; filter: Filter }
  | SearchView;

/** A scroll position that survives a change of the list or of the window's size. */
export interface ScrollAnchor {
  id: number;
  index: number;
  /** From the top of the viewport to the top of that photo. */
  offset: number;
}

export interface Visit {
  key: number;
  view: View;
  /** Written as the user scrolls and leaves, and read only on return, so that neither causes a render. */
  memory: { anchor?: ScrollAnchor; selection?: Selection; reopensViewer?: boolean };
}

interface Navigation {
  past: Visit[];
  current: Visit;
  future: Visit[];
  /** Counts the times that the grid was sent back to its top. */
  rewinds: number;
}

const MAX_VISITS = 100;

const allPhotos: View = { kind: 'listing', filter: {} };

export const useNavigation = create<Navigation>(() => ({
  past: [],
  current: { key: 0, view: allPhotos, memory: {} },
  future: [],
  rewinds: 0,
}));

/** These list files, or ask about one tag, so the user cannot narrow them. */
export const isUnfiltered = ({ kind }: View): boolean =>
  kind === 'compare' ||
  kind === 'suggestions' ||
  kind === 'missing' ||
  kind === 'problems' ||
  kind === 'people' ||
  kind === 'albums';

export const useView = (): View => useNavigation((state) => state.current.view);
/** For what the page holds many of, such as rows: it renders again only when that part changes. */
export const useViewPart = <Part>(partOf: (view: View) => Part): Part =>
  useNavigation(({ current }) => partOf(current.view));
export const currentView = (): View => useNavigation.getState().current.view;

function arrive(past: Visit[], current: Visit, future: Visit[]): void {
  const { ids, focus, pivot } = useSelection.getState();
  // A visit that is left before its list has loaded still has its selection waiting.
  useNavigation.getState().current.memory.selection ??= { ids, focus, pivot };
  clearSelection();
  useNavigation.setState({ past, current, future });
}

/** Goes to a view, as a step that Back returns from. */
export function navigate(view: View, memory: Visit['memory'] = {}): void {
  const { past, current, future } = useNavigation.getState();
  const key = (future.at(-1) ?? current).key + 1;
  arrive([...past, current].slice(-MAX_VISITS), { key, view, memory }, []);
}

/** Changes the view in place, keeping the scroll position and the selection. */
export function replaceView(view: View): void {
  useNavigation.setState(({ current }) => ({ current: { ...current, view } }));
}

/** Sends the grid to its top, where the arrow keys then start too. */
export function rewind(): void {
  useSelection.setState({ focus: null });
  useNavigation.setState(({ rewinds }) => ({ rewinds: rewinds + 1 }));
}

/** Changes parts of the current view's filter. An undefined part is taken out. */
export function changeFilter(change: Filter): void {
  const view = currentView();
  const parts = Object.entries({ ...view.filter, ...change }).filter(([, value]) => value !== undefined);
  replaceView({ ...view, filter: Object.fromEntries(parts) });
  rewind();
}

export function goBack(): void {
  const { past, current, future } = useNavigation.getState();
  if (past.length > 0) arrive(past.slice(0, -1), past[past.length - 1], [current, ...future]);
}

export function goForward(): void {
  const { past, current, future } = useNavigation.getState();
  if (future.length > 0) arrive([...past, current], future[0], future.slice(1));
}
