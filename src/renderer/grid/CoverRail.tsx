import { type ReactNode, type RefObject, useId, useLayoutEffect, useState } from 'react';
import { VisuallyHidden } from 'react-aria-components';
import { usePhoto } from '../engine/photos.ts';
import { countOf } from '../ui/format.ts';
import { useSize } from '../ui/useSize.ts';
import styles from './CoverRail.module.css';
import { Thumbnail } from './Thumbnail.tsx';

const ROW = 76;
const CAPTION = 18;
const PADDING = 8;
const OVERSCAN = 4;

/** The first photo is the cover. */
interface Group {
  ids: number[];
}

interface RowProps {
  id: string;
  group: Group;
  height: number;
  caption?: ReactNode;
  position: number;
  count: number;
  isCurrent: boolean;
  onChoose(position: number): void;
}

function Row({ id, group, height, caption, position, count, isCurrent, onChoose }: RowProps) {
  const photo = usePhoto(group.ids[0]);
  const name = `${photo?.name ?? 'Group'}, ${countOf(group.ids.length, 'photo')}`;
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus, and names its active row
    <div
      id={id}
      role="option"
      aria-label={caption ? undefined : name}
      aria-selected={isCurrent}
      aria-posinset={position + 1}
      aria-setsize={count}
      className={styles.row}
      style={{ top: PADDING + position * height, height }}
      onPointerDown={() => onChoose(position)}
    >
      <div className={styles.cover}>
        <Thumbnail photo={photo} />
        <span aria-hidden>{group.ids.length}</span>
      </div>
      {caption && (
        <p className={styles.caption}>
          {caption}
          <VisuallyHidden elementType="span">{name}</VisuallyHidden>
        </p>
      )}
    </div>
  );
}

interface Props {
  ref: RefObject<HTMLDivElement | null>;
  label: string;
  groups: Group[];
  /** A line below each cover. */
  caption?(index: number): ReactNode;
  index: number;
  onChoose(index: number): void;
}

/** A column of covers, each with its group's size. Draws only the rows in view, and the current one. */
export function CoverRail({ ref, label, groups, caption, index, onChoose }: Props) {
  const { height } = useSize(ref);
  const rowHeight = caption ? ROW + CAPTION : ROW;
  const [topRow, setTopRow] = useState(0);
  const name = useId();
  const idOf = (position: number) => `${name}-${position}`;
  useLayoutEffect(() => {
    if (height > 0) document.getElementById(`${name}-${index}`)?.scrollIntoView({ block: 'nearest' });
  }, [name, index, height]);

  const inView = Array.from(
    { length: Math.ceil(height / rowHeight) + 2 * OVERSCAN },
    (_, row) => topRow - OVERSCAN + row,
  );
  const positions = [...new Set([...inView, index])].filter((position) => groups[position]).sort((a, b) => a - b);
  return (
    <div
      ref={ref}
      role="listbox"
      aria-label={label}
      aria-activedescendant={idOf(index)}
      tabIndex={0}
      className={styles.rail}
      onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / rowHeight))}
    >
      <div style={{ height: groups.length * rowHeight + 2 * PADDING }} />
      {positions.map((position) => (
        <Row
          key={groups[position].ids[0]}
          id={idOf(position)}
          group={groups[position]}
          height={rowHeight}
          caption={caption?.(position)}
          position={position}
          count={groups.length}
          isCurrent={position === index}
          onChoose={onChoose}
        />
      ))}
    </div>
  );
}
