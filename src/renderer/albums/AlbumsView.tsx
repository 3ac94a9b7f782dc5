import { BookImage, Folder, FolderPlus, Plus } from 'lucide-react';
import { namesTo } from '../../shared/albumFolders.ts';
import type { AlbumFolder } from '../../shared/contract/albums.ts';
import { Card, CardGroup, CardPage } from '../cards/Cards.tsx';
import { goTo } from '../navigation/collections.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState, Failure, Loading } from '../ui/EmptyState.tsx';
import { countOf } from '../ui/format.ts';
import { ViewHeader } from '../ui/ViewHeader.tsx';
import { albumFolderMenu, albumMenu, createAlbum, createAlbumFolder, showAlbums } from './actions.tsx';
import { draggable, useAlbumDrop } from './drag.ts';
import { type AlbumTree, albumsBelow, contentsOf, useAlbumTree } from './useAlbumTree.ts';

const COVERS_OF_FOLDER = 4;

function FolderCard({ folder, tree }: { folder: AlbumFolder; tree: AlbumTree }) {
  const albums = albumsBelow(tree, folder.id);
  return (
    <Card
      title={folder.name}
      note={`Folder · ${countOf(albums.length, 'album')}`}
      coverIds={[...new Set(albums.flatMap(({ coverId }) => coverId ?? []))].slice(0, COVERS_OF_FOLDER)}
      icon={Folder}
      menu={albumFolderMenu(folder, tree.folders)}
      onOpen={() => showAlbums(folder.id)}
      {...draggable({ folderId: folder.id })}
      {...useAlbumDrop(folder.id)}
    />
  );
}

function Covers({ tree, folderId }: { tree: AlbumTree; folderId: number | null }) {
  const { albums, folders } = contentsOf(tree, folderId);
  if (albums.length + folders.length === 0) {
    return (
      <EmptyState icon={folderId ? Folder : BookImage} title={folderId ? 'This folder is empty' : 'No albums yet'}>
        {folderId ? 'Drag albums onto its name in the sidebar, or make a new one.' : 'Select some photos and press A.'}
      </EmptyState>
    );
  }
  return (
    <CardPage label="Covers of albums">
      <CardGroup>
        {folders.map((folder) => (
          <FolderCard key={folder.id} folder={folder} tree={tree} />
        ))}
        {albums.map((album) => (
          <Card
            key={album.id}
            title={album.name}
            note={countOf(album.photos, 'photo')}
            coverIds={album.coverId ? [album.coverId] : []}
            icon={BookImage}
            menu={albumMenu(album, tree.folders)}
            onOpen={() => goTo('listing', { albumId: album.id })}
            {...draggable({ albumId: album.id })}
          />
        ))}
      </CardGroup>
    </CardPage>
  );
}

/** The covers of the albums in a folder. One that has been deleted gives way to the top level. */
export default function AlbumsView(props: { folderId: number | null }) {
  const { tree, error, retry } = useAlbumTree();
  if (error) return <Failure title="The albums did not load" error={error} retry={retry} />;
  if (!tree) return <Loading label="Loading albums" />;
  const names = namesTo(tree.folders, props.folderId);
  const folderId = names.length > 0 ? props.folderId : null;
  return (
    <>
      <ViewHeader title={names.join(' › ') || 'Albums'} note={countOf(albumsBelow(tree, folderId).length, 'album')}>
        <Button variant="quiet" icon={FolderPlus} onPress={() => createAlbumFolder(folderId)}>
          New folder…
        </Button>
        <Button variant="quiet" icon={Plus} onPress={() => createAlbum([], folderId)}>
          New album…
        </Button>
      </ViewHeader>
      <Covers tree={tree} folderId={folderId} />
    </>
  );
}
