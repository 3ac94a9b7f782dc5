import { type RefObject, useId, useLayoutEffect, useState } from 'react';
import type { DuplicateGroup } from '../../shared/contract/duplicates.ts';
import { usePhoto } from '../engine/photos.ts';
import { Thumbnail } from '../grid/Thumbnail.tsx';
import { countOf } from '../ui/format.ts';
import { useSize } from '../ui/useSize.ts';
import styles from './GroupRail.module.css';

const ROW = 76;
const PADDING = 8;
const OVERSCAN = 4;

interface RowProps {
  id: string;
  group: DuplicateGroup;
  position: number;
  count: number;
  isCurrent: boolean;
  onChoose(position: number): void;
}

function Row({ id, group, position, count, isCurrent, onChoose }: RowProps) {
  const photo = usePhoto(group.ids[0]);
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus, and names its active row
    <div
      id={id}
      role="option"
      aria-label={`${photo?.name ?? 'Group'}, ${countOf(group.ids.length, 'photo')}`}
      aria-selected={isCurrent}
      aria-posinset={position + 1}
      aria-setsize={count}
      className={styles.row}
      style={{ top: PADDING + position * ROW, height: ROW }}
      onPointerDown={() => onChoose(position)}
    >
      <div className={styles.cover}>
        <Thumbnail photo={photo} />
        <span>{group.ids.length}</span>
      </div>
    </div>
  );
}

interface Props {
  ref: RefObject<HTMLDivElement | null>;
  groups: DuplicateGroup[];
  index: number;
  onChoose(index: number): void;
}

/** Draws only the rows in view, and the current one. */
export function GroupRail({ ref, groups, index, onChoose }: Props) {
  const { height } = useSize(ref);
  const [topRow, setTopRow] = useState(0);
  const name = useId();
  const idOf = (position: number) => `${name}-${position}`;
  useLayoutEffect(() => {
    if (height > 0) document.getElementById(`${name}-${index}`)?.scrollIntoView({ block: 'nearest' });
  }, [name, index, height]);

  const inView = Array.from({ length: Math.ceil(height / ROW) + 2 * OVERSCAN }, (_, row) => topRow - OVERSCAN + row);
  const positions = [...new Set([...inView, index])].filter((position) => groups[position]).sort((a, b) => a - b);
  return (
    <div
      ref={ref}
      role="listbox"
      aria-label="Groups"
      aria-activedescendant={idOf(index)}
      tabIndex={0}
      className={styles.rail}
      onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / ROW))}
    >
      <div style={{ height: groups.length * ROW + 2 * PADDING }} />
      {positions.map((position) => (
        <Row
          key={groups[position].ids[0]}
          id={idOf(position)}
          group={groups[position]}
          position={position}
          count={groups.length}
          isCurrent={position === index}
          onChoose={onChoose}
        />
      ))}
    </div>
  );
}
