import { BookImage, Columns2, Ellipsis, Heart, ScanSearch, Tag } from 'lucide-react';
import { MAX_COMPARED } from '../../shared/limits.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { photoMenu } from '../commands/photoMenu.ts';
import { selectedIds, useSelection } from '../navigation/selection.ts';
import { IconButton } from '../ui/Button.tsx';
import { showMenuBelow } from '../ui/contextMenu.tsx';
import styles from './organise.module.css';

export function MoreActions() {
  return (
    <IconButton
      icon={Ellipsis}
      label="More actions"
      preventFocusOnPress
      onPress={({ target }) => showMenuBelow(target, photoMenu(selectedIds()))}
    />
  );
}

/** The commonest commands for the selection, for a view's header. */
export function SelectionActions() {
  const count = useSelection((selection) => selection.ids.size);
  if (count === 0) return null;
  return (
    <div className={styles.actions}>
      {count > 1 && count <= MAX_COMPARED && <CommandButton command="compare" icon={Columns2} />}
      <CommandButton command="findSimilar" icon={ScanSearch} />
      <CommandButton command="favourite" icon={Heart} />
      <CommandButton command="tag" icon={Tag} />
      <CommandButton command="addToAlbum" icon={BookImage} />
      <MoreActions />
    </div>
  );
}
