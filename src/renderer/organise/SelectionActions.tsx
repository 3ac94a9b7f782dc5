import { BookImage, Columns2, Ellipsis, Heart, type LucideIcon, ScanSearch, Tag } from 'lucide-react';
import type { PressEvent } from 'react-aria-components';
import { type CommandId, commands } from '../../shared/commands.ts';
import { MAX_COMPARED } from '../../shared/limits.ts';
import { photoMenu } from '../commands/photoMenu.ts';
import { runCommand } from '../commands/registry.ts';
import { selectedIds, useSelection } from '../navigation/selection.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { showMenuBelow } from '../ui/contextMenu.tsx';
import styles from './organise.module.css';

const showMore = ({ target }: PressEvent) => showMenuBelow(target, photoMenu(selectedIds()));

export function MoreActions() {
  return <IconButton icon={Ellipsis} label="More actions" preventFocusOnPress onPress={showMore} />;
}

/** Tab passes it by, as it may be out of sight. It has a key, and a line under More. */
function Action({ command, icon }: { command: CommandId; icon: LucideIcon }) {
  return (
    <Button variant="quiet" icon={icon} preventFocusOnPress excludeFromTabOrder onPress={() => runCommand(command)}>
      {commands[command].label.replace('…', '')}
    </Button>
  );
}

/** The commonest commands for the selection, for a view's header. Where room is short, the last give way. */
export function SelectionActions() {
  const count = useSelection((selection) => selection.ids.size);
  if (count === 0) return null;
  return (
    <>
      <div className={styles.actions}>
        <Action command="findSimilar" icon={ScanSearch} />
        <Action command="favourite" icon={Heart} />
        <Action command="tag" icon={Tag} />
        <Action command="addToAlbum" icon={BookImage} />
        {count > 1 && count <= MAX_COMPARED && <Action command="compare" icon={Columns2} />}
      </div>
      <div className={styles.more}>
        <Button variant="quiet" icon={Ellipsis} aria-label="More actions" preventFocusOnPress onPress={showMore}>
          More
        </Button>
      </div>
    </>
  );
}
