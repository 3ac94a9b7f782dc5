import { Folder as FolderIcon, Plus, Unplug } from 'lucide-react';
import type { Folder, Subfolder } from '../../shared/contract/folders.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { useCall } from '../engine/queries.ts';
import { giveUpDisplaced, locateFolder, removeFolder } from '../folders/actions.tsx';
import { goTo, isAt } from '../navigation/collections.ts';
import { useNavigation } from '../navigation/navigation.ts';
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
  const collection = { folder: { id: root.id, subpath } };
  const isRoot = depth === 0;
  const offline = isRoot && !root.online;
  // A tree may have hundreds of rows, so each follows only what it shows of the view.
  const viewed = useNavigation(({ current }) => {
    const shown = current.view.filter.folder;
    return shown?.id === root.id ? shown.subpath : undefined;
  });
  const isCurrent = useNavigation(({ current }) => isAt(current.view, 'listing', collection));
  const leadsToView = viewed ? isRoot || viewed.startsWith(`${subpath}/`) : false;
  const [expanded, setExpanded] = useExpanded(`folder ${root.id}/${subpath}`, isRoot, leadsToView);
  const menu = [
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
      depth={depth}
      current={isCurrent}
      onPress={() => goTo('listing', collection)}
      menu={isRoot ? menu : undefined}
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
    <SidebarSection title="Folders" action={<CommandButton command="addFolder" icon={Plus} small />}>
      {roots.map((root) => (
        <FolderRow key={root.id} root={root} folder={root} depth={0} />
      ))}
    </SidebarSection>
  );
}
