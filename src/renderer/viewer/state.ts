import { create } from 'zustand';
import { useNavigation } from '../navigation/navigation.ts';
import { select } from '../navigation/selection.ts';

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
}

useNavigation.subscribe((now, before) => now.current.key !== before.current.key && closeViewer());
