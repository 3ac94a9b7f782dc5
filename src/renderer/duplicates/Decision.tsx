import { Trash2, ZoomIn } from 'lucide-react';
import { commands } from '../../shared/commands.ts';
import { keyLabel } from '../commands/keys.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { formatNumber } from '../ui/format.ts';
import { KEYS } from './keys.ts';
import { kinds } from './kinds.ts';
import type { ProvedGroup } from './proof.ts';
import styles from './Review.module.css';
import type { Choice } from './state.ts';

interface Props {
  group: ProvedGroup;
  choice: Choice;
  position: { index: number; count: number };
  isBusy: boolean;
  isMagnified: boolean;
  onMagnify(isMagnified: boolean): void;
  onKeepAll(): void;
  onTrash(): void;
}

function adviceOn(group: ProvedGroup, { kept, others }: Choice): string {
  if (kept.length === 0) return 'Choose at least one photo to keep.';
  if (others.length > 0) return kinds[group.kind].meaning;
  if (group.isProving) return 'Comparing the files…';
  if (group.best === null) return 'Each is damaged or offline, so none is suggested.';
  return group.kind === 'copy' && group.spare.length === 0
    ? 'Each may hold something of its own. Untick any that you do not want.'
    : 'Untick any that you do not want, or keep them all.';
}

/** The bar under a group, where it is settled. */
export function Decision({ group, choice, position, isBusy, isMagnified, onMagnify, onKeepAll, onTrash }: Props) {
  const advice = adviceOn(group, choice);
  return (
    <div className={styles.decision}>
      <p>
        <strong>
          {formatNumber(position.index + 1)} of {formatNumber(position.count)}
        </strong>
        <span data-aside={choice.isSound || undefined} title={advice}>
          {advice}
        </span>
      </p>
      <IconButton
        icon={ZoomIn}
        label="Magnify"
        shortcut={commands.actualSize.key}
        isOn={isMagnified}
        onPress={() => onMagnify(!isMagnified)}
      />
      <Button isPending={isBusy} onPress={onKeepAll}>
        {group.ids.length === 2 ? 'Keep both' : 'Keep all'}
        <kbd aria-hidden>{keyLabel(KEYS.keepAll)}</kbd>
      </Button>
      <Button variant="primary" icon={Trash2} isPending={isBusy} isDisabled={!choice.isSound} onPress={onTrash}>
        {choice.isSound ? `Move ${choice.others.length} to trash` : 'Move to trash'}
        <kbd aria-hidden>{keyLabel(KEYS.trash)}</kbd>
      </Button>
    </div>
  );
}
