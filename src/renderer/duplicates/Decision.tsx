import { Keyboard, Trash2, ZoomIn } from 'lucide-react';
import { commands } from '../../shared/commands.ts';
import type { DuplicateGroup } from '../../shared/contract/duplicates.ts';
import { keyLabel } from '../commands/keys.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Dialog, openDialog } from '../ui/Dialog.tsx';
import { formatNumber } from '../ui/format.ts';
import { kinds } from './kinds.ts';
import styles from './Review.module.css';
import type { Choice } from './state.ts';

export const KEYS = { toggle: 'Space', keepOnly: 'Shift+Space', keepAll: 'K', trash: 'CmdOrCtrl+Enter' };

const KEY_MEANINGS = [
  ['Previous or next group', 'Up', 'Down'],
  ['Previous or next photo', 'Left', 'Right'],
  ['Keep this photo, or not', KEYS.toggle],
  ['Keep only this photo', KEYS.keepOnly],
  ['Magnify all', commands.actualSize.key],
  ['View large', commands.openPhoto.key],
  ['Keep all', KEYS.keepAll],
  ['Move the rest to the trash', KEYS.trash],
];

function showKeys() {
  return openDialog((close) => (
    <Dialog title="Keys for reviewing" onClose={close}>
      <dl className={styles.keys}>
        {KEY_MEANINGS.map(([meaning, ...keys]) => (
          <div key={meaning}>
            <dt>{meaning}</dt>
            <dd>{keys.map(keyLabel).join('  ')}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  ));
}

interface Props {
  group: DuplicateGroup;
  choice: Choice;
  position: { index: number; count: number };
  isBusy: boolean;
  isMagnified: boolean;
  onMagnify(isMagnified: boolean): void;
  onKeepAll(): void;
  onTrash(): void;
}

function adviceOn(group: DuplicateGroup, { kept }: Choice): string {
  if (kept.length > 0) return kinds[group.kind].meaning;
  return group.best === null
    ? 'Each is damaged or offline, so none is suggested.'
    : 'Choose at least one photo to keep.';
}

/** The bar under a group, where it is settled. */
export function Decision({ group, choice, position, isBusy, isMagnified, onMagnify, onKeepAll, onTrash }: Props) {
  return (
    <div className={styles.decision}>
      <p>
        <strong>
          {formatNumber(position.index + 1)} of {formatNumber(position.count)}
        </strong>
        <span>{adviceOn(group, choice)}</span>
      </p>
      <IconButton icon={Keyboard} label="Keys for reviewing" onPress={showKeys} />
      <IconButton
        icon={ZoomIn}
        label="Magnify"
        shortcut={commands.actualSize.key}
        isOn={isMagnified}
        onPress={() => onMagnify(!isMagnified)}
      />
      <Button isPending={isBusy} onPress={onKeepAll}>
        {group.ids.length === 2 ? 'Keep both' : 'Keep all'}
      </Button>
      <Button variant="primary" icon={Trash2} isPending={isBusy} isDisabled={!choice.isSound} onPress={onTrash}>
        {choice.isSound ? `Move ${choice.others.length} to trash` : 'Move to trash'}
      </Button>
    </div>
  );
}
