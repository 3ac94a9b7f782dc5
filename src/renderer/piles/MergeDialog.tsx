import { ListBox, ListBoxItem } from 'react-aria-components';
import { sampleOfPile } from '../../shared/pileSample.ts';
import { usePhoto } from '../engine/photos.ts';
import { useCall } from '../engine/queries.ts';
import { Thumbnail } from '../grid/Thumbnail.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Failure, Loading } from '../ui/EmptyState.tsx';
import { countOf } from '../ui/format.ts';
import type { KeyedPile } from './arrangement.ts';
import styles from './Piles.module.css';
import { useSuggestedName } from './usePiles.ts';

const MAX_OFFERED = 60;

function Choice({ pile, onChoose }: { pile: KeyedPile; onChoose(): void }) {
  const cover = usePhoto(pile.ids[0]);
  const name = useSuggestedName(pile).data?.[0]?.name;
  const size = countOf(pile.ids.length, 'photo');
  const label = `${name ?? cover?.name ?? 'Pile'}, ${size}`;
  return (
    <ListBoxItem id={pile.key} textValue={label} aria-label={label} className={styles.choice} onAction={onChoose}>
      <div>
        <Thumbnail photo={cover} />
      </div>
      <span>{name ? `${name} · ${size}` : size}</span>
    </ListBoxItem>
  );
}

interface Props {
  pile: KeyedPile;
  others: KeyedPile[];
  onClose(chosen?: KeyedPile): void;
}

export function MergeDialog({ pile, others, onClose }: Props) {
  const byCover = new Map(others.map((other) => [other.ids[0], other]));
  const alike = useCall('piles.alike', { ids: sampleOfPile(pile.ids), covers: [...byCover.keys()] }, { topics: [] });
  const offered = alike.data?.slice(0, MAX_OFFERED).flatMap((cover) => byCover.get(cover) ?? []);
  return (
    <Dialog title="Merge with another pile" size="medium" onClose={() => onClose()}>
      <p>The most alike come first. Two piles that get the same name also end up under one tag.</p>
      {alike.error && <Failure title="The piles could not be compared" error={alike.error} retry={alike.refetch} />}
      {alike.isPending && <Loading label="Comparing piles…" />}
      {offered && (
        <ListBox aria-label="Other piles" layout="grid" autoFocus="first" className={styles.choices}>
          {offered.map((other) => (
            <Choice key={other.key} pile={other} onChoose={() => onClose(other)} />
          ))}
        </ListBox>
      )}
    </Dialog>
  );
}
