import { Ban, Circle, Flag, Layers2 } from 'lucide-react';
import { commands } from '../../shared/commands.ts';
import type { Photo } from '../../shared/contract/browse.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { commandItem } from '../commands/registry.ts';
import { edit } from '../engine/edits.ts';
import { IconButton } from '../ui/Button.tsx';
import { showMenuBelow } from '../ui/contextMenu.tsx';
import { describeFrame } from './badges.tsx';
import styles from './Culling.module.css';
import { colourOf, labelCommands } from './labels.ts';
import { useStackOf } from './stacks.ts';

/** The flag and the label that these photos have in common. A click, unlike a key, stays with the photo. */
export function FlagControls({ photos, ids }: { photos: Photo[]; ids: number[] }) {
  const isPicked = photos.every(({ picked }) => picked);
  const isRejected = photos.every(({ rating }) => rating < 0);
  const label = photos.every((photo) => photo.label === photos[0].label) ? photos[0].label : null;
  const labelMenu = () => [
    ...Object.entries(labelCommands).map(([colour, command]) => {
      const item = commandItem(command, ids);
      return item && { ...item, checked: colour === colourOf(label) };
    }),
    commandItem('noLabel', ids),
  ];
  return (
    <div className={styles.flags}>
      <IconButton
        icon={Flag}
        label="Pick"
        shortcut={commands.pick.key}
        className={styles.pick}
        isOn={isPicked}
        preventFocusOnPress
        onPress={() => edit('photos.flag', { ids, flag: isPicked ? 'none' : 'picked' })}
      />
      <IconButton
        icon={Ban}
        label="Reject"
        shortcut={commands.reject.key}
        className={styles.reject}
        isOn={isRejected}
        preventFocusOnPress
        onPress={() => edit('photos.flag', { ids, flag: isRejected ? 'none' : 'rejected' })}
      />
      <IconButton
        icon={Circle}
        label={label ? `Colour label: ${label}` : 'Colour label'}
        className={styles.label}
        data-colour={colourOf(label) ?? undefined}
        preventFocusOnPress
        onPress={({ target }) => showMenuBelow(target, labelMenu())}
      />
    </div>
  );
}

/** In the viewer, whose arrows step through the frames of a stack only while it is open. */
export function StackToggle({ id }: { id: number }) {
  const stack = useStackOf(id);
  if (!stack) return null;
  const label = `${stack.isOpen ? 'Fold' : 'Open'} the stack: ${describeFrame(stack, id)}`;
  return <CommandButton command="toggleStack" icon={Layers2} label={label} isOn={stack.isOpen} />;
}
