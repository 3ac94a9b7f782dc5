import type { albumsCalls } from '../../../shared/contract/albums.ts';
import type { Change } from '../../../shared/contract/organise.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { countedItems } from '../../../shared/plural.ts';
import {
  dissolveAlbumFolder,
  ensureAlbumFolder,
  getAlbumFolder,
  listAlbumFolders,
  moveAlbum,
  saveAlbumFolder,
} from '../../library/albumFolders.ts';
import { albumName, albumsOf, isOrderedByHand, setCover } from '../../library/albums.ts';
import { withStackMembers } from '../../library/stacks.ts';
import { videoIds } from '../../library/videos.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { arrange, forgetOrder, putFirst } from './order.ts';

export function albumsHandlers({ db, history }: EngineContext): HandlersOf<typeof albumsCalls> {
  const edit = <Result extends Change>(work: () => Result) => history.edit(['marks'], work);
  const nameOfFolder = (id: number | null) => (id === null ? 'Albums' : getAlbumFolder(db, id).name);

  return {
    'albums.arrange': (input) =>
      edit(() => {
        const [name, wasOrdered] = [albumName(db, input.id), isOrderedByHand(db, input.id)];
        const moved = new Set(arrange(db, input));
        const photos = countedItems(moved.size, moved.intersection(videoIds(db)).size);
        return { changed: moved.size, label: wasOrdered ? `Moved ${photos} in ${name}` : `Ordered ${name} by hand` };
      }),
    'albums.putFirst': ({ id, ids }) =>
      edit(() => ({
        label: `Ordered ${albumName(db, id)} by hand`,
        changed: putFirst(db, id, ids) ? new Set(ids).size : 0,
      })),
    'albums.forgetOrder': ({ id }) =>
      edit(() => ({ label: `Forgot the order of ${albumName(db, id)}`, changed: Math.min(1, forgetOrder(db, id)) })),

    'albums.setCover': ({ id, photoId }) =>
      edit(() => {
        const name = albumName(db, id);
        if (photoId && !albumsOf(db, [photoId])(photoId).some((album) => album.id === id))
          throw new TesseraError('invalid-input', `Only a photo of ${name} can be its cover.`);
        const changed = Math.min(1, setCover(db, id, photoId ? withStackMembers(db, [photoId]) : []));
        return { changed, label: `${photoId ? 'Changed' : 'Reset'} the cover of ${name}` };
      }),

    'albums.move': ({ id, folderId }) =>
      edit(() => ({
        label: `Moved ${albumName(db, id)} to ${nameOfFolder(folderId)}`,
        changed: moveAlbum(db, id, folderId),
      })),

    'albumFolders.list': () => listAlbumFolders(db),
    'albumFolders.create': ({ names, parentId }) =>
      edit(() => {
        if (parentId) getAlbumFolder(db, parentId);
        const before = listAlbumFolders(db).length;
        const id = ensureAlbumFolder(db, names, parentId) as number;
        return { id, changed: listAlbumFolders(db).length - before, label: `Made the folder ${nameOfFolder(id)}` };
      }),
    'albumFolders.rename': ({ id, name }) =>
      edit(() => {
        const folder = getAlbumFolder(db, id);
        return { label: `Renamed ${folder.name} to ${name}`, changed: saveAlbumFolder(db, { ...folder, name }) };
      }),
    'albumFolders.move': ({ id, parentId }) =>
      edit(() => {
        const folder = getAlbumFolder(db, id);
        const label = `Moved ${folder.name} to ${nameOfFolder(parentId)}`;
        return { label, changed: saveAlbumFolder(db, { ...folder, parentId }) };
      }),
    'albumFolders.delete': ({ id }) =>
      edit(() => {
        const { name, parentId } = getAlbumFolder(db, id);
        return {
          label: `Deleted the folder ${name}, and kept its albums`,
          changed: dissolveAlbumFolder(db, id, parentId),
        };
      }),
  };
}
