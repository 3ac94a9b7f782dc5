import { create } from 'zustand';
import { runCommand } from '../commands/registry.ts';
import { useNavigation } from '../navigation/navigation.ts';
import { select, selectedIds } from '../navigation/selection.ts';

interface ViewerState {
  /** The photos to step through, or null while the viewer is closed. It shows the focused one. */
  ids: readonly number[] | null;
  playing: boolean;
}

export const useViewer = create<ViewerState>(() => ({ ids: null, playing: false }));

export function openViewer(ids: readonly number[], id: number): void {
  select([id]);
  useViewer.setState({ ids });
}

export function closeViewer(): void {
  useViewer.setState({ ids: null, playing: false });
  if (document.fullscreenElement) document.exitFullscreen();
}

const ensureOpen = (): boolean => useViewer.getState().ids !== null || runCommand('openPhoto');

export async function viewFullScreen(): Promise<void> {
  if (document.fullscreenElement) await document.exitFullscreen();
  else if (ensureOpen()) await document.documentElement.requestFullscreen();
}

/** Plays the selection if it is of several photos, and otherwise the whole list. */
export function startSlideshow(): void {
  const selected = selectedIds();
  if (selected.length > 1) openViewer(selected, selected[0]);
  if (ensureOpen()) useViewer.setState({ playing: true });
}

useNavigation.subscribe((now, before) => now.current.key !== before.current.key && closeViewer());
