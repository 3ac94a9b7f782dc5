import { Check, ImageOff, Play } from 'lucide-react';
import { useEffect, useState } from 'react';
import { GridLayout, ListBox, ListBoxItem, Size, Virtualizer } from 'react-aria-components';
import type { IncomingShot } from '../../shared/contract/ingest.ts';
import { pictureUrl } from '../../shared/pictures.ts';
import { formatDateTime } from '../ui/format.ts';
import styles from './Import.module.css';

const LAYOUT = { minItemSize: new Size(116, 116), preserveAspectRatio: true, minSpace: new Size(8, 8) };
/** Each thumbnail costs a read of the card, so tiles that are only scrolled past ask for none. */
const SETTLE_MS = 120;
const HISTORIES = { trashed: 'Trashed earlier', offline: 'On an offline drive' };

function Picture({ shot }: { shot: IncomingShot }) {
  const [state, setState] = useState<'passing' | 'wanted' | 'failed'>('passing');
  useEffect(() => {
    const timer = setTimeout(setState, SETTLE_MS, 'wanted');
    return () => clearTimeout(timer);
  }, []);
  return (
    <div className={styles.picture}>
      {state === 'failed' && <ImageOff />}
      {state === 'wanted' && (
        <img
          src={pictureUrl('incoming', shot.key, shot.key)}
          alt=""
          decoding="async"
          draggable={false}
          onError={() => setState('failed')}
        />
      )}
      <span className={styles.tick}>
        <Check size={12} />
      </span>
      {(shot.kind === 'video' || shot.companions.length > 0) && (
        <span className={styles.badge}>
          {shot.kind === 'video' && <Play size={9} fill="currentColor" />}
          {shot.companions.map((extension) => `+${extension}`).join(' ')}
        </span>
      )}
    </div>
  );
}

interface Props {
  shots: IncomingShot[];
  ticked: Set<string>;
  onChange(ticked: Set<string>): void;
}

export function ShotGrid({ shots, ticked, onChange }: Props) {
  return (
    <Virtualizer layout={GridLayout} layoutOptions={LAYOUT}>
      <ListBox
        aria-label="Photos to import"
        className={styles.grid}
        layout="grid"
        items={shots}
        selectionMode="multiple"
        escapeKeyBehavior="none"
        selectedKeys={ticked}
        onSelectionChange={(keys) =>
          onChange(new Set(keys === 'all' ? shots.map(({ key }) => key) : (keys as Set<string>)))
        }
      >
        {(shot) => (
          <ListBoxItem
            id={shot.key}
            textValue={shot.name}
            aria-label={shot.history ? `${shot.name}, ${HISTORIES[shot.history]}` : shot.name}
            className={styles.shot}
          >
            <Picture key={shot.key} shot={shot} />
            <span title={`${shot.name}, ${formatDateTime(shot.takenAt)}`} data-history={shot.history}>
              {shot.history ? HISTORIES[shot.history] : shot.name}
            </span>
          </ListBoxItem>
        )}
      </ListBox>
    </Virtualizer>
  );
}
