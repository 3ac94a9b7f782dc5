// What Duplicates adds to each card of a comparison.
import { Trash2 } from 'lucide-react';
import type { PhotoDetails } from '../../shared/contract/browse.ts';
import { OnlyThis, Suggested } from '../comparison/Card.tsx';
import { Checkbox } from '../ui/controls.tsx';
import { type ProvedGroup, reasonLabels } from './proof.ts';
import styles from './Review.module.css';
import type { Choice } from './state.ts';

interface Props {
  photo: PhotoDetails;
  group: ProvedGroup;
  choice: Choice;
}

export function ChoiceBadges({ photo, group, choice }: Props) {
  const isKept = choice.kept.includes(photo.id);
  const reason = group.reasons[photo.id];
  return (
    <>
      {!isKept && choice.kept.length > 0 && (
        <span data-danger>
          <Trash2 /> To trash
        </span>
      )}
      {reason && photo.online && !photo.damaged && <span>{reasonLabels[reason]}</span>}
      {photo.live && <span>{isKept ? 'Live' : 'With its movie'}</span>}
      {photo.coverOf.includes('raw') && <span>{isKept ? '+ RAW' : 'Its RAW stays'}</span>}
    </>
  );
}

export function ChoiceControls({ photo: { id, name }, group, choice }: Props) {
  const isKept = choice.kept.includes(id);
  return (
    <>
      <Checkbox isSelected={isKept} onChange={() => choice.toggle(id)}>
        Keep<span className={styles.unseen}> {name}</span>
      </Checkbox>
      {id === group.best && <Suggested>Suggested</Suggested>}
      {(!isKept || choice.kept.length > 1) && <OnlyThis name={name} onPress={() => choice.keepOnly(id)} />}
    </>
  );
}
