import { BookImage, Plus } from 'lucide-react';
import type { Album } from '../../shared/contract/organise.ts';
import { createAlbum } from '../albums/actions.tsx';
import { CommandButton } from '../commands/CommandButton.tsx';
import { edit } from '../engine/edits.ts';
import { useCall } from '../engine/queries.ts';
import { goTo, isAt } from '../navigation/collections.ts';
import { useView } from '../navigation/navigation.ts';
import { askName } from '../ui/questions.tsx';
import { SidebarRow, SidebarSection } from './rows.tsx';
import { TruncatedRows } from './TruncatedRows.tsx';

async function rename({ id, name: initial }: Album) {
  const name = await askName({ title: 'Rename album', action: 'Rename', initial });
  if (name && name !== initial) await edit('albums.rename', { id, name });
}

export function Albums() {
  const view = useView();
  const albums = useCall('albums.list', {}).data;
  return (
    <SidebarSection title="Albums" action={<CommandButton command="newAlbum" icon={Plus} small />}>
      <TruncatedRows items={albums ?? []} isInUse={({ id }) => id === view.filter.albumId}>
        {(album) => (
          <SidebarRow
            key={album.id}
            icon={BookImage}
            label={album.name}
            note={album.photos}
            current={isAt(view, 'listing', { albumId: album.id })}
            onPress={() => goTo('listing', { albumId: album.id })}
            onDropPhotos={(ids) => edit('albums.add', { id: album.id, ids })}
            menu={[
              { label: 'Rename…', run: () => rename(album) },
              { label: 'Delete album', run: () => edit('albums.delete', { id: album.id }) },
            ]}
          />
        )}
      </TruncatedRows>
      {albums?.length === 0 && (
        <SidebarRow
          icon={Plus}
          label="Start an album"
          current={false}
          onPress={() => createAlbum([])}
          onDropPhotos={createAlbum}
        />
      )}
    </SidebarSection>
  );
}
