import { liesIn, namesTo } from '../../shared/albumFolders.ts';
import { BY_HAND } from '../../shared/albumOrder.ts';
import type { AlbumFolder } from '../../shared/contract/albums.ts';
import type { Album } from '../../shared/contract/organise.ts';
import { engine } from '../engine/client.ts';
import { attempt, edit } from '../engine/edits.ts';
import { exportPhotos, sourceOfAlbum } from '../files/exportPhotos.tsx';
import { navigate } from '../navigation/navigation.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { countOf } from '../ui/format.ts';
import type { MenuItems } from '../ui/Menu.tsx';
import { askName } from '../ui/questions.tsx';
import { openViewer, useViewer } from '../viewer/state.ts';

export function showAlbums(folderId: number | null): void {
  navigate({ kind: 'albums', filter: {}, folderId });
}

export async function createAlbum(ids: number[], folderId: number | null = null): Promise<void> {
  const title = ids.length > 0 ? `New album with ${countOf(ids.length, 'photo')}` : 'New album';
  const name = await askName({ title, action: 'Create' });
  if (name) await edit('albums.create', { name, ids, folderId });
}

export async function createAlbumFolder(parentId: number | null): Promise<void> {
  const siblings = (await engine.call('albumFolders.list', {})).filter((folder) => folder.parentId === parentId);
  const name = await askName({
    title: 'New folder of albums',
    action: 'Create',
    problem: (name) => (siblings.some((folder) => folder.name === name) ? 'A folder here has this name.' : undefined),
  });
  if (name) await edit('albumFolders.create', { names: [name], parentId });
}

async function rename(call: 'albums.rename' | 'albumFolders.rename', { id, name: initial }: Album | AlbumFolder) {
  const title = call === 'albums.rename' ? 'Rename album' : 'Rename folder';
  const name = await askName({ title, action: 'Rename', initial });
  if (name && name !== initial) await edit(call, { id, name });
}

/** Acts on the photos that an album opens with, in their order. */
function withPhotosOf({ id, byHand }: Album, act: (ids: number[]) => unknown) {
  const { sort, hidesRejected } = usePreferences.getState();
  const filter = { albumId: id, rejected: hidesRejected ? false : undefined };
  return attempt('photos.layout', { filter, sort: byHand ? BY_HAND : sort }, ({ ids }) => ids.length > 0 && act(ids));
}

function play(ids: number[]): void {
  openViewer(ids, ids[0]);
  useViewer.setState({ playing: true });
}

export const exportFromAlbum = (album: Album, ids: number[]) => exportPhotos(ids, sourceOfAlbum(album));

function moveMenu(folders: AlbumFolder[], now: number | null, move: (folderId: number | null) => unknown): MenuItems {
  if (folders.length === 0 && now === null) return [];
  const choices = folders
    .map(({ id }) => ({ id, label: namesTo(folders, id).join(' › ') }))
    .sort((a, b) => a.label.localeCompare(b.label, undefined, { numeric: true }));
  const items = [{ id: null, label: 'No folder' }, ...choices].map(({ id, label }) => ({
    label,
    checked: id === now,
    run: () => move(id),
  }));
  return [{ label: 'Move to', items }];
}

export function albumMenu(album: Album, folders: AlbumFolder[]): MenuItems {
  const { id } = album;
  const enabled = album.photos > 0;
  return [
    { label: 'Slideshow', enabled, run: () => withPhotosOf(album, play) },
    { label: 'Export…', enabled, run: () => withPhotosOf(album, (ids) => exportFromAlbum(album, ids)) },
    'separator',
    { label: 'Rename…', run: () => rename('albums.rename', album) },
    ...moveMenu(folders, album.folderId, (folderId) => edit('albums.move', { id, folderId })),
    album.isCoverChosen && { label: 'Reset the cover', run: () => edit('albums.setCover', { id, photoId: null }) },
    album.byHand && { label: 'Forget the order', run: () => edit('albums.forgetOrder', { id }) },
    'separator',
    { label: 'Delete album', run: () => edit('albums.delete', { id }) },
  ];
}

export function newInFolderMenu(folderId: number | null): MenuItems {
  return [
    { label: 'New album…', run: () => createAlbum([], folderId) },
    { label: 'New folder…', run: () => createAlbumFolder(folderId) },
  ];
}

export function albumFolderMenu(folder: AlbumFolder, folders: AlbumFolder[]): MenuItems {
  const { id } = folder;
  const others = folders.filter((other) => !liesIn(folders, other.id, id));
  return [
    ...newInFolderMenu(id),
    'separator',
    { label: 'Rename…', run: () => rename('albumFolders.rename', folder) },
    ...moveMenu(others, folder.parentId, (parentId) => edit('albumFolders.move', { id, parentId })),
    'separator',
    { label: 'Delete folder, keep its albums', run: () => edit('albumFolders.delete', { id }) },
  ];
}
