// The ways in to the canvas and to the search by colour.
import type { ColourShare } from '../../shared/colours.ts';
import { currentView, type SearchView, useNavigation } from '../navigation/navigation.ts';
import { openSearch } from '../search/query/actions.ts';
import type { SearchOf } from '../search/query/groups.ts';
import { viewOf } from '../search/query/state.ts';

export type CanvasView = SearchView & { search: SearchOf<'canvas'> };
export type ColourView = SearchView & { search: SearchOf<'colour'> };

const emptyCanvas = (): CanvasView => viewOf({ kind: 'canvas', query: { parts: [] } });
const colourView = (colours: ColourShare[]): ColourView => viewOf({ kind: 'colour', query: { colours } });

/** They outlive their views, so that the user can leave to fetch a photo. */
const last = { canvas: emptyCanvas(), colour: colourView([]) };

useNavigation.subscribe(({ current: { view } }) => {
  if (view.kind !== 'search') return;
  if (view.search.kind === 'canvas') last.canvas = view as CanvasView;
  if (view.search.kind === 'colour') last.colour = view as ColourView;
});

/** Shows the canvas or the colours as the user left them, and gives that view. */
export function resume<Kind extends keyof typeof last>(kind: Kind): (typeof last)[Kind] {
  if (currentView() !== last[kind]) openSearch(last[kind]);
  return last[kind];
}

/** Unsaved work is taken up again; after a saved search, a new one starts. */
export function openCanvas(): void {
  if (last.canvas.savedId === undefined) resume('canvas');
  else openSearch(emptyCanvas());
}

export function openColours(): void {
  if (last.colour.savedId === undefined) resume('colour');
  else openSearch(colourView([]));
}

export const searchColours = (colours: ColourShare[]): void => openSearch(colourView(colours));
