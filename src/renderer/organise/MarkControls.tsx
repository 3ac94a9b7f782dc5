import { Heart } from 'lucide-react';
import type { Photo } from '../../shared/contract/browse.ts';
import { ratingCommands } from '../commands/photoMenu.ts';
import { runCommand } from '../commands/registry.ts';
import { FlagControls } from '../culling/FlagControls.tsx';
import { IconButton } from '../ui/Button.tsx';
import { Stars } from '../ui/Stars.tsx';
import styles from './organise.module.css';

/** The rating, flag, label and heart that these photos have in common. */
export function MarkControls({ photos, ids }: { photos: Photo[]; ids: number[] }) {
  const [{ rating }] = photos;
  return (
    <div className={styles.marks}>
      <Stars
        label="Rating"
        value={photos.every((photo) => photo.rating === rating) ? rating : 0}
        onChange={(stars) => runCommand(ratingCommands[stars], ids)}
      />
      <FlagControls photos={photos} ids={ids} />
      <IconButton
        icon={Heart}
        label="Favourite"
        shortcut="F"
        className={styles.heart}
        isOn={photos.every((photo) => photo.favourite)}
        preventFocusOnPress
        onPress={() => runCommand('favourite', ids)}
      />
    </div>
  );
}
