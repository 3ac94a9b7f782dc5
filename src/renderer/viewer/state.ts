import { create } from 'zustand';
import { runCommand } from '../commands/registry.ts';
import { useNavigation } from '../navigation/navigation.ts';
import { clearSelection, PhotoList, selectedIds, successorOf, useSelection } from '../navigation/selection.ts';

interface ViewerState {
  /** The photos to step through, or null while the viewer is closed. It shows the focused one. */
  ids: readonly number[] | null;
  /** The list that they belong to. The viewer follows it, and closes when it loses the selection. */
  list: PhotoList | null;
  /** In a slideshow of a selection, the part of the list to step through. */
  part: readonly number[] | null;
  /** Where the list is the viewer's own: the photos that it began with, and how to give the selection back. */
  own: { ids: readonly number[]; giveBack(): void } | null;
  playing: boolean;
}

const closed: ViewerState = { ids: null, list: null, part: null, own: null, playing: false };

export const useViewer = create<ViewerState>(() => closed);

/** Views a photo of a list that is on show. */
export function viewInList(list: PhotoList, id: number, part: readonly number[] | null = null): void {
  list.select([id]);
  useViewer.setState({ ids: part ?? list.ids, list, part });
}

function wayBack(): () => void {
  const { list } = useSelection.getState();
  return list ? () => list.select(selectedIds()) : clearSelection;
}

/** Views a few photos that no list on show need have. */
export function openViewer(ids: readonly number[], id: number): void {
  const giveBack = useViewer.getState().own?.giveBack ?? wayBack();
  const list = new PhotoList(ids);
  useViewer.setState({ ids, list, part: null, own: { ids, giveBack } });
  list.select([id]);
}

export function showInViewer(id: number): void {
  useViewer.getState().list?.select([id]);
}

export function closeViewer(): void {
  const { list, own } = useViewer.getState();
  // Stops following first. The grid then finds the selection back with it when it sees the viewer close.
  useViewer.setState({ list: null });
  if (list === useSelection.getState().list) own?.giveBack();
  useViewer.setState(closed);
  if (document.fullscreenElement) document.exitFullscreen();
}

const ensureOpen = (): boolean => useViewer.getState().ids !== null || runCommand('openPhoto');

export async function viewFullScreen(): Promise<void> {
  if (document.fullscreenElement) await document.exitFullscreen();
  else if (ensureOpen()) await document.documentElement.requestFullscreen();
}

/** Plays the selection if it is of several photos, and otherwise the whole list. */
export function startSlideshow(): void {
  const { list } = useSelection.getState();
  const selected = selectedIds();
  if (list && selected.length > 1) viewInList(list, selected[0], selected);
  if (ensureOpen()) useViewer.setState({ playing: true });
}

useSelection.subscribe((now, before) => {
  const { list, part, ids: shown } = useViewer.getState();
  if (!list || !shown) return;
  if (now.list !== list) return closeViewer();
  const ids = part?.filter(list.has) ?? list.ids;
  if (ids !== shown) useViewer.setState({ ids });
  if (now.focus !== null && ids.includes(now.focus)) return;
  const next = successorOf(before.focus ?? -1, shown, list.has);
  if (next === undefined) closeViewer();
  else list.select([next]);
});

useNavigation.subscribe((now, before) => now.current.key !== before.current.key && closeViewer());
