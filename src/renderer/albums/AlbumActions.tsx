import { Play, Settings2, Share } from 'lucide-react';
import type { Album } from '../../shared/contract/organise.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { runCommand } from '../commands/registry.ts';
import { useCall } from '../engine/queries.ts';
import { IconButton } from '../ui/Button.tsx';
import { MenuButton } from '../ui/Menu.tsx';
import { albumMenu } from './actions.tsx';

/** For the header of an album, while nothing is selected. They act on the photos that it lists. */
export function AlbumActions({ album, isEmpty }: { album: Album; isEmpty: boolean }) {
  const folders = useCall('albumFolders.list', {}).data ?? [];
  return (
    <>
      <CommandButton command="slideshow" icon={Play} isDisabled={isEmpty} />
      <IconButton
        icon={Share}
        label="Export the album"
        isDisabled={isEmpty}
        onPress={() => runCommand('exportPhotos')}
      />
      <MenuButton label="Album" items={albumMenu(album, folders)}>
        <IconButton icon={Settings2} label="Album options" />
      </MenuButton>
    </>
  );
}
