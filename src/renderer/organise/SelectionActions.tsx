import { BookImage, Ellipsis, Heart, ScanSearch, Tag } from 'lucide-react';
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
  if (!useSelection((selection) => selection.ids.size > 0)) return null;
  return (
    <div className={styles.actions}>
      <CommandButton command="findSimilar" icon={ScanSearch} />
      <CommandButton command="favourite" icon={Heart} />
      <CommandButton command="tag" icon={Tag} />
      <CommandButton command="addToAlbum" icon={BookImage} />
      <MoreActions />
    </div>
  );
}
