import { createAlbum, createAlbumFolder } from '../albums/actions.tsx';
import { ratingCommands } from '../commands/photoMenu.ts';
import { anyPhotos, useCommands } from '../commands/registry.ts';
import { advanceAfter } from '../culling/advance.ts';
import { edit } from '../engine/edits.ts';
import { useView } from '../navigation/navigation.ts';
import { Dialog, openDialog } from '../ui/Dialog.tsx';
import { useCountItems } from '../video/itemCounts.ts';
import { AlbumField, TagField } from './fields.tsx';
import { toggleMark } from './toggleMark.ts';

function rate(ids: number[], rating: number) {
  const stepBack = advanceAfter('other', ids);
  return edit('photos.rate', { ids, rating }, stepBack);
}

function toggleFavourite(ids: number[]) {
  const set = (favourite: boolean) => edit('photos.favourite', { ids, favourite });
  return toggleMark(ids, ({ favourite }) => favourite, set);
}

function ask(title: string, Field: typeof TagField, ids: number[]) {
  return openDialog((close) => (
    <Dialog title={title} onClose={() => close()}>
      <Field ids={ids} onDone={() => close()} />
    </Dialog>
  ));
}

export function useOrganiseCommands(): void {
  const countItems = useCountItems();
  const { albumId } = useView().filter;
  const when = anyPhotos;
  useCommands({
    ...Object.fromEntries(
      ratingCommands.map((id, rating) => [id, { when, run: (ids: number[]) => rate(ids, rating) }]),
    ),
    favourite: { when, run: toggleFavourite },
    tag: { when, run: (ids) => ask(`Tag ${countItems(ids)}`, TagField, ids) },
    addToAlbum: { when, run: (ids) => ask(`Add ${countItems(ids)} to an album`, AlbumField, ids) },
    newAlbum: { run: (ids) => createAlbum(ids) },
    newAlbumFolder: { run: () => createAlbumFolder(null) },
    removeFromAlbum: albumId ? { when, run: (ids) => edit('albums.remove', { id: albumId, ids }) } : undefined,
  });
}
