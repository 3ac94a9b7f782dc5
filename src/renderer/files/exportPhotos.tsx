import type { Album } from '../../shared/contract/organise.ts';
import { attempt } from '../engine/edits.ts';
import { callOptions, queryClient } from '../engine/queries.ts';
import { currentView } from '../navigation/navigation.ts';
import { useSelection } from '../navigation/selection.ts';
import { openDialog } from '../ui/Dialog.tsx';
import { oneAtATime } from '../ui/oneAtATime.ts';

export interface ExportSource {
  /** Offered for the ZIP or the gallery. */
  name?: string;
  /** The photos are numbered in the order given, as an album's are, and not by date. */
  keepsOrder?: boolean;
  /** The photo for a gallery's header. */
  coverId?: number;
}

async function askAndExport(ids: number[], source: ExportSource = {}): Promise<void> {
  const [{ ExportDialog }, choices] = await Promise.all([
    import('./ExportDialog.tsx'),
    attempt('exports.choices', {}),
    // So that what the dialog has to say of these photos is there before Enter can export them.
    queryClient.prefetchQuery(callOptions('exports.summary', { ids, oldestFirst: !source.keepsOrder })),
  ]);
  if (choices) await openDialog((close) => <ExportDialog ids={ids} choices={choices} {...source} close={close} />);
}

export const exportPhotos = oneAtATime(askAndExport);

export const sourceOfAlbum = ({ name, coverId, isCoverChosen }: Album): ExportSource => ({
  name,
  keepsOrder: true,
  coverId: (isCoverChosen && coverId) || undefined,
});

/** Photos that are selected in an album keep its order, and take its name. */
export async function exportFromView(ids: number[]): Promise<void> {
  const { albumId } = currentView().filter;
  if (!albumId) return exportPhotos(ids);
  const albums = await queryClient.fetchQuery(callOptions('albums.list', {}));
  const shown = new Set(useSelection.getState().list?.ids);
  const asked = new Set(ids);
  const inOrder = [...new Set([...shown.values().filter((id) => asked.has(id)), ...ids])];
  const album = albums.find(({ id }) => id === albumId);
  return exportPhotos(inOrder, album && sourceOfAlbum(album));
}
