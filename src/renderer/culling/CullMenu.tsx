import { Flag } from 'lucide-react';
import type { CommandId } from '../../shared/commands.ts';
import { commandItem } from '../commands/registry.ts';
import { changeFilter, useView } from '../navigation/navigation.ts';
import { type Preferences, usePreferences } from '../navigation/preferences.ts';
import { selectedIds } from '../navigation/selection.ts';
import { IconButton } from '../ui/Button.tsx';
import { showMenuBelow } from '../ui/contextMenu.tsx';
import { countOf, formatNumber } from '../ui/format.ts';
import type { MenuItems } from '../ui/Menu.tsx';
import styles from './Culling.module.css';
import { useHiddenCount, useRejectedCount } from './rejected.tsx';

const ADVANCES: Record<Preferences['advances'], string> = {
  'after-flags': 'After picking or rejecting',
  always: 'After stars and labels too',
  never: 'Never',
};

/** In a listing's header: what to show while culling, and how to finish. */
export function CullMenu() {
  const { filter } = useView();
  const { hidesRejected, foldsStacks, advances } = usePreferences();
  const rejected = useRejectedCount(filter);
  const hidden = useHiddenCount(filter);

  const item = (command: CommandId, more: object) => {
    const found = commandItem(command, selectedIds());
    return found && { ...found, ...more };
  };
  const only = (label: string, part: 'picked' | 'rejected') => ({
    label,
    checked: filter[part] === true,
    run: () => changeFilter({ picked: undefined, rejected: undefined, [part]: !filter[part] || undefined }),
  });
  const items = (): MenuItems => [
    only('Only the picked', 'picked'),
    only('Only the rejected', 'rejected'),
    item('hideRejected', { checked: hidesRejected }),
    item('foldStacks', { checked: foldsStacks }),
    'separator',
    {
      label: 'Move on to the next photo',
      items: Object.entries(ADVANCES).map(([value, label]) => ({
        label,
        checked: value === advances,
        run: () => usePreferences.setState({ advances: value as Preferences['advances'] }),
      })),
    },
    'separator',
    item('trashRejected', {
      enabled: rejected > 0,
      ...(rejected > 0 && { label: `Move ${countOf(rejected, 'rejected photo')} to the trash…` }),
    }),
  ];
  return (
    <>
      {hidden > 0 && (
        <span className={styles.note} title="Rejected photos are hidden">
          {formatNumber(hidden)} hidden
        </span>
      )}
      <IconButton icon={Flag} label="Cull" onPress={({ target }) => showMenuBelow(target, items())} />
    </>
  );
}
