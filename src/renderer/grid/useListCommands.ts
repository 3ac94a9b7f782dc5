import { useEffect, useState } from 'react';
import { type Handlers, useCommands } from '../commands/registry.ts';
import { useNavigation } from '../navigation/navigation.ts';
import { type PhotoList, useSelection } from '../navigation/selection.ts';
import { useViewer, viewInList } from '../viewer/state.ts';
import { firstInView } from './gridInput.ts';
import type { Viewport } from './useViewport.ts';

/** Commands go to the list that holds the selection, and while none does, to the first of the view. */
export const useIsActive = (list: PhotoList, secondary: boolean): boolean =>
  useSelection((selection) => (selection.list ? selection.list === list : !secondary));

/** A command that selects would reach photos that the viewer hides. */
export const isGridShown = (): boolean => useViewer.getState().ids === null;

/** The selection that a visit was left with returns with its list, as far as that still shows it. */
export function useRememberedSelection(list: PhotoList, secondary: boolean): void {
  const [{ memory }] = useState(useNavigation.getState().current);
  useEffect(() => {
    if (secondary || !memory.selection || !isGridShown()) return;
    list.set(memory.selection);
    const { focus } = list.selection;
    if (memory.reopensViewer && focus !== null) viewInList(list, focus);
    memory.selection = memory.reopensViewer = undefined;
  }, [list, secondary, memory]);
}

/** Answers the commands that need the list, and scrolls to the photo that the viewer closes on. */
export function useListCommands(list: PhotoList, viewport: Viewport, isActive: boolean, more?: Handlers): void {
  useEffect(() =>
    useViewer.subscribe((now, previous) => {
      if (now.ids !== null || previous.ids === null) return;
      const { focus } = list.selection;
      if (focus !== null) viewport.reveal(list.ids.indexOf(focus));
    }),
  );
  useEffect(() => {
    list.reveal = viewport.reveal;
  });

  const open = () => viewInList(list, list.selection.focus ?? list.ids[firstInView(viewport)]);
  const selectAll = () => list.select([...list.ids, ...list.beside], list.selection.focus ?? list.ids[0]);
  const when = () => list.ids.length > 0 && isGridShown();
  useCommands(isActive ? { selectAll: { when, run: selectAll }, openPhoto: { when, run: open }, ...more } : {}, 'view');
}
