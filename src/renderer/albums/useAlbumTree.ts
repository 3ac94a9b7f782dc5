import type { AlbumFolder } from '../../shared/contract/albums.ts';
import type { Album } from '../../shared/contract/organise.ts';
import { useCall } from '../engine/queries.ts';

export interface AlbumTree {
  albums: Album[];
  folders: AlbumFolder[];
}

export function useAlbumTree() {
  const [albums, folders] = [useCall('albums.list', {}), useCall('albumFolders.list', {})];
  const tree: AlbumTree | undefined = albums.data && folders.data && { albums: albums.data, folders: folders.data };
  return {
    tree,
    error: albums.error ?? folders.error,
    retry: () => Promise.all([albums.refetch(), folders.refetch()]),
  };
}

/** What lies directly in a folder, or at the top level. */
export const contentsOf = ({ albums, folders }: AlbumTree, folderId: number | null): AlbumTree => ({
  albums: albums.filter((album) => album.folderId === folderId),
  folders: folders.filter((folder) => folder.parentId === folderId),
});

/** The albums in a folder and in all folders below it. */
export function albumsBelow(tree: AlbumTree, folderId: number | null): Album[] {
  const { albums, folders } = contentsOf(tree, folderId);
  return [...albums, ...folders.flatMap(({ id }) => albumsBelow(tree, id))];
}
