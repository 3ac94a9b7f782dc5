import { BookImage, Folder, LibraryBig, Plus } from 'lucide-react';
import { liesIn } from '../../shared/albumFolders.ts';
import type { AlbumFolder } from '../../shared/contract/albums.ts';
import type { Album } from '../../shared/contract/organise.ts';
import { albumFolderMenu, albumMenu, createAlbum, newInFolderMenu, showAlbums } from '../albums/actions.tsx';
import { albumDrag, albumDrop } from '../albums/drag.ts';
import { type AlbumTree, albumsBelow, contentsOf, useAlbumTree } from '../albums/useAlbumTree.ts';
import { edit } from '../engine/edits.ts';
import { usePhoto } from '../engine/photos.ts';
import { Thumbnail } from '../grid/Thumbnail.tsx';
import { goTo, isAt } from '../navigation/collections.ts';
import { useViewPart } from '../navigation/navigation.ts';
import { SidebarRow, SidebarSection, useExpanded } from './rows.tsx';
import { TruncatedRows } from './TruncatedRows.tsx';

interface Level {
  tree: AlbumTree;
  depth: number;
}

/** The album or the folder of albums that is on show. The folder is null for all albums. */
function useViewed() {
  return {
    albumId: useViewPart(({ filter }) => filter.albumId),
    folderId: useViewPart((view) => (view.kind === 'albums' ? view.folderId : undefined)),
  };
}

function leadsTo(viewed: ReturnType<typeof useViewed>, { albums, folders }: AlbumTree, folderId: number): boolean {
  const parentId = folders.find(({ id }) => id === viewed.folderId)?.parentId;
  return liesIn(folders, parentId ?? albums.find(({ id }) => id === viewed.albumId)?.folderId, folderId);
}

function AlbumRow({ album, tree, depth }: Level & { album: Album }) {
  const cover = usePhoto(album.coverId);
  return (
    <SidebarRow
      icon={BookImage}
      picture={cover && <Thumbnail photo={cover} />}
      label={album.name}
      note={album.photos}
      depth={depth}
      current={useViewPart((view) => isAt(view, 'listing', { albumId: album.id }))}
      onPress={() => goTo('listing', { albumId: album.id })}
      onDropPhotos={(ids) => edit('albums.add', { id: album.id, ids })}
      drags={albumDrag({ albumId: album.id })}
      menu={albumMenu(album, tree.folders)}
    />
  );
}

function FolderRow({ folder, tree, depth }: Level & { folder: AlbumFolder }) {
  const viewed = useViewed();
  const [expanded, setExpanded] = useExpanded(`album folder ${folder.id}`, true, leadsTo(viewed, tree, folder.id));
  const { albums, folders } = contentsOf(tree, folder.id);
  const current = viewed.folderId === folder.id;
  return (
    <SidebarRow
      icon={Folder}
      label={folder.name}
      note={expanded ? undefined : albumsBelow(tree, folder.id).length}
      depth={depth}
      current={current}
      onPress={() => current || showAlbums(folder.id)}
      drags={albumDrag({ folderId: folder.id })}
      takesRows={albumDrop(folder.id)}
      branch={albums.length + folders.length > 0 ? { expanded, setExpanded } : undefined}
      menu={albumFolderMenu(folder, tree.folders)}
    >
      <Rows tree={tree} folderId={folder.id} depth={depth + 1} />
    </SidebarRow>
  );
}

function Rows({ tree, folderId, depth }: Level & { folderId: number | null }) {
  const viewed = useViewed();
  const { albums, folders } = contentsOf(tree, folderId);
  return (
    <>
      <TruncatedRows
        items={folders}
        depth={depth}
        isInUse={({ id }) => id === viewed.folderId || leadsTo(viewed, tree, id)}
      >
        {(folder) => <FolderRow key={folder.id} folder={folder} tree={tree} depth={depth} />}
      </TruncatedRows>
      <TruncatedRows items={albums} depth={depth} isInUse={({ id }) => id === viewed.albumId}>
        {(album) => <AlbumRow key={album.id} album={album} tree={tree} depth={depth} />}
      </TruncatedRows>
    </>
  );
}

export function Albums() {
  const { tree } = useAlbumTree();
  const current = useViewed().folderId === null;
  const isEmpty = tree && tree.albums.length + tree.folders.length === 0;
  return (
    <SidebarSection title="Albums" add="newAlbum">
      {tree && !isEmpty && (
        <>
          <SidebarRow
            icon={LibraryBig}
            label="All albums"
            current={current}
            onPress={() => current || showAlbums(null)}
            takesRows={albumDrop(null)}
            menu={newInFolderMenu(null)}
          />
          <Rows tree={tree} folderId={null} depth={0} />
        </>
      )}
      {isEmpty && (
        <SidebarRow
          icon={Plus}
          label="Start an album"
          current={false}
          keepsFocus
          onPress={() => createAlbum([])}
          onDropPhotos={createAlbum}
        />
      )}
    </SidebarSection>
  );
}
