import { ListFilter } from 'lucide-react';
import { useCall } from '../engine/queries.ts';
import { smartAlbumIdOf } from '../navigation/collections.ts';
import { useView } from '../navigation/navigation.ts';
import { SidebarRow, SidebarSection } from '../sidebar/rows.tsx';
import { TruncatedRows } from '../sidebar/TruncatedRows.tsx';
import { openSmartAlbum, smartAlbumMenu } from './actions.ts';

/** They have no counts, which would run every filter again after each rating. */
export function SmartAlbums() {
  const albums = useCall('smartAlbums.list', {}).data;
  const currentId = smartAlbumIdOf(useView());
  if (!albums?.length) return null;
  return (
    <SidebarSection title="Smart albums">
      <TruncatedRows items={albums} isInUse={({ id }) => id === currentId}>
        {(album) => (
          <SidebarRow
            key={album.id}
            icon={ListFilter}
            label={album.name}
            current={album.id === currentId}
            menu={smartAlbumMenu(album)}
            onPress={() => openSmartAlbum(album)}
          />
        )}
      </TruncatedRows>
    </SidebarSection>
  );
}
