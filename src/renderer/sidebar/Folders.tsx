import { Folder as FolderIcon, Unplug } from 'lucide-react';
import type { Folder, Subfolder } from '../../shared/contract/folders.ts';
import { useCall } from '../engine/queries.ts';
import {
  askAndMoveFolder,
  deleteFolder,
  dropFolder,
  dropPhotos,
  makeFolder,
  renameFolder,
} from '../filing/actions.tsx';
import { FOLDER_DRAG_TYPE, rowKeyOf } from '../filing/folderRefs.ts';
import { giveUpDisplaced, locateFolder, removeFolder } from '../folders/actions.tsx';
import { goTo, isAt } from '../navigation/collections.ts';
import { useViewPart } from '../navigation/navigation.ts';
import type { MenuItems } from '../ui/Menu.tsx';
import { SidebarRow, SidebarSection, useExpanded } from './rows.tsx';
import { TruncatedRows } from './TruncatedRows.tsx';

function FolderRow({
  root,
  folder,
  depth,
}: {
  root: Folder & { displaced: number };
  folder: Subfolder;
  depth: number;
}) {
  const { name, subpath, photos, children } = folder;
  const here = { id: root.id, subpath };
  const collection = { folder: here };
  const isRoot = depth === 0;
  const offline = isRoot && !root.online;
  const viewed = useViewPart(({ filter }) => (filter.folder?.id === root.id ? filter.folder.subpath : undefined));
  const isCurrent = useViewPart((view) => isAt(view, 'listing', collection));
  const leadsToView = viewed ? isRoot || viewed.startsWith(`${subpath}/`) : false;
  const [expanded, setExpanded] = useExpanded(rowKeyOf(here), isRoot, leadsToView);
  const enabled = root.online;
  const filingMenu: MenuItems = [
    { label: 'New folder…', enabled, run: () => makeFolder(here, name) },
    { label: 'Rename…', enabled, run: () => renameFolder(here, name) },
  ];
  const subfolderMenu: MenuItems = [
    { label: 'Move to…', enabled, run: () => askAndMoveFolder(here) },
    { label: 'Delete empty folder', enabled: enabled && photos + children.length === 0, run: () => deleteFolder(here) },
  ];
  const rootMenu: MenuItems = [
    'separator',
    { label: 'Locate folder…', run: () => locateFolder(root) },
    ...(root.displaced > 0
      ? [{ label: 'Give up offline photos…', run: () => giveUpDisplaced(root, root.displaced) }]
      : []),
    { label: 'Remove from Tessera…', run: () => removeFolder(root) },
  ];
  return (
    <SidebarRow
      icon={offline ? Unplug : FolderIcon}
      label={name}
      note={offline ? 'Offline' : photos}
      tooltip={isRoot ? root.path : subpath}
      rowKey={rowKeyOf(here)}
      depth={depth}
      current={isCurrent}
      onPress={() => goTo('listing', collection)}
      menu={[...filingMenu, ...(isRoot ? rootMenu : subfolderMenu)]}
      onDropPhotos={enabled ? (ids) => dropPhotos(ids, here) : undefined}
      drags={enabled && !isRoot ? { type: FOLDER_DRAG_TYPE, data: JSON.stringify(here) } : undefined}
      takesRows={
        enabled ? { type: FOLDER_DRAG_TYPE, onDrop: (data) => dropFolder(JSON.parse(data), here, name) } : undefined
      }
      branch={children.length > 0 ? { expanded, setExpanded } : undefined}
    >
      <TruncatedRows
        items={children}
        depth={depth + 1}
        isInUse={(child) => `${viewed}/`.startsWith(`${child.subpath}/`)}
      >
        {(child) => <FolderRow key={child.subpath} root={root} folder={child} depth={depth + 1} />}
      </TruncatedRows>
    </SidebarRow>
  );
}

export function Folders() {
  const roots = useCall('folders.list', {}).data ?? [];
  return (
    <SidebarSection title="Folders" add="addFolder">
      {roots.map((root) => (
        <FolderRow key={root.id} root={root} folder={root} depth={0} />
      ))}
    </SidebarSection>
  );
}
