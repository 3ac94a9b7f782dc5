// The stacks of the listing on show, and which of them the user has opened.

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useLayoutEffect, useMemo, useRef } from 'react';
import { create } from 'zustand';
import type { Filter, SortedPhotos } from '../../shared/contract/browse.ts';
import { callOptions } from '../engine/queries.ts';
import { useNavigation } from '../navigation/navigation.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { useSelection } from '../navigation/selection.ts';
import { foldStacks, type ListedStack, type ListedStacks } from './fold.ts';

const NONE: ListedStacks = new Map();

const useStacks = create(() => ({ listed: NONE, opened: new Set() as ReadonlySet<number>, toggles: 0 }));

export const stackOf = (id: number): ListedStack | undefined => useStacks.getState().listed.get(id);
export const useStackOf = (id: number): ListedStack | undefined => useStacks(({ listed }) => listed.get(id));
export const stacksOf = (ids: readonly number[]): ListedStack[] => [...new Set(ids.flatMap((id) => stackOf(id) ?? []))];

export function foldedBehind(id: number, listed = useStacks.getState().listed): number[] {
  const stack = listed.get(id);
  return stack?.cover === id ? stack.folded : [];
}

/** Those behind a cover that are not rejected. */
export function candidatesBehind(id: number): number[] {
  const rejected = new Set(stackOf(id)?.rejected);
  return foldedBehind(id).filter((frame) => !rejected.has(frame));
}

/** For what holds for a whole scene, such as a tag, a date or a folder. */
export const withFoldedFrames = (ids: readonly number[], listed?: ListedStacks): number[] =>
  ids.flatMap((id) => [id, ...foldedBehind(id, listed)]);

export function setOpen(ids: readonly number[], isOpen: boolean): void {
  useStacks.setState(({ opened, toggles }) => ({
    opened: isOpen ? opened.union(new Set(ids)) : opened.difference(new Set(ids)),
    toggles: toggles + 1,
  }));
}

/** Whoever asks for photos by words or by their marks, or has put them in an album, wants to see each one. */
const listsEveryFrame = ({ albumId, text, terms, favourite, minRating, label, picked, rejected }: Filter) =>
  Boolean(albumId || text || terms?.length || favourite || minRating || label || picked || rejected);

/** Each mark reloads the stacks, which a folder or an import should not pay for with the whole library's. */
export const stacksOptions = ({ folder, lastImport }: Filter) =>
  callOptions('stacks.list', { filter: { folder, lastImport } });

/** The listing with its stacks folded, once both have loaded. `folding` changes when the user folds or opens any. */
export function useFoldedStacks(photos: SortedPhotos | undefined, filter: Filter) {
  const enabled = usePreferences((preferences) => preferences.foldsStacks) && !listsEveryFrame(filter);
  const { data, isPending } = useQuery({ ...stacksOptions(filter), enabled, placeholderData: keepPreviousData });
  const opened = useStacks((state) => state.opened);
  const toggles = useStacks((state) => state.toggles);
  const stacks = enabled ? data : undefined;
  const folded = useMemo(() => photos && stacks && foldStacks(photos, stacks, opened), [photos, stacks, opened]);
  const listed = folded?.stacks ?? NONE;

  useLayoutEffect(() => {
    useStacks.setState({ listed });
    return () => useStacks.setState({ listed: NONE });
  }, [listed]);
  useFocusStaysOnStack(listed);
  return {
    photos: folded?.photos ?? (enabled && isPending ? undefined : photos),
    folding: enabled && toggles,
    stacks: listed,
  };
}

/** A photo that is folded away hands the focus to its cover, and a cover that leaves hands it to the next. */
function useFocusStaysOnStack(listed: ListedStacks): void {
  const earlier = useRef(listed);
  // Read before the grid's own effect, which would move on to the next photo.
  const { focus } = useSelection.getState();
  // biome-ignore lint/correctness/useExhaustiveDependencies: only when the stacks change
  useLayoutEffect(() => {
    const before = earlier.current;
    earlier.current = listed;
    const coverOver = (id: number) => (listed.get(id)?.folded.includes(id) ? listed.get(id)?.cover : undefined);
    const { list } = useSelection.getState();
    if (list && focus !== null) {
      const heir = list.has(focus) ? undefined : (coverOver(focus) ?? foldedBehind(focus, before).find(list.has));
      if (heir) list.select([heir]);
      return;
    }
    // On a return, as from a comparison, the selection still waits for its grid.
    const { memory } = useNavigation.getState().current;
    const cover = coverOver(memory.selection?.focus ?? -1);
    if (cover) memory.selection = { ids: new Set([cover]), focus: cover, pivot: cover };
  }, [listed]);
}
