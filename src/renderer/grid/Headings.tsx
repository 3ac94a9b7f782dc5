import type { ReactNode } from 'react';
import type { PhotoList } from '../navigation/selection.ts';
import styles from './Grid.module.css';
import { type GridLayout, LABEL_HEIGHT, lastAtMost } from './layout.ts';

/** A heading above the photo at `start`. */
export interface Section {
  start: number;
  title: string;
  note?: string;
  /** Drawn as a line with small text, as where matches turn weak. */
  divider?: boolean;
  /** A control that lies on the heading. */
  control?: ReactNode;
}

/** Runs of photos under small labels, which are made only for those in view. */
export interface Groups {
  starts: readonly number[];
  label(group: number, width: number): ReactNode;
}

interface Props {
  layout: GridLayout;
  /** The photos that are rendered, and the top of the layer that they are placed in. */
  start: number;
  end: number;
  origin: number;
}

/** The positions of the values from `start` up to `end`. */
function positionsWithin(ascending: readonly number[], start: number, end: number): number[] {
  const positions: number[] = [];
  for (let position = lastAtMost(ascending, start); ascending[position] < end; position++) {
    if (ascending[position] >= start) positions.push(position);
  }
  return positions;
}

export function SectionHeadings(props: Props & { sections: readonly Section[]; starts: readonly number[] }) {
  const { layout, sections, starts, start, end, origin } = props;
  return positionsWithin(starts, start, end).map((position) => {
    const { title, note, divider, control } = sections[position];
    const top = layout.sectionTops[position] - origin;
    return (
      <div key={position} className={divider ? styles.divider : styles.section} style={{ top }}>
        <h2>{title}</h2>
        {note && <span>{note}</span>}
        {control}
      </div>
    );
  });
}

export function GroupLabels({ layout, list, groups, start, end, origin }: Props & { list: PhotoList; groups: Groups }) {
  return positionsWithin(groups.starts, start, end).map((group) => {
    const first = groups.starts[group];
    const after = groups.starts[group + 1] ?? layout.count;
    const { left, top } = layout.box(first);
    const last = layout.box(Math.min(after, layout.rowEnd(layout.rowOf(first))) - 1);
    const maxWidth = last.left + last.width - left;
    return (
      <button
        key={group}
        type="button"
        tabIndex={-1}
        title="Select these photos"
        className={styles.label}
        style={{ left, top: top - origin - LABEL_HEIGHT, maxWidth: maxWidth + 12 }}
        onClick={({ shiftKey, ctrlKey, metaKey }) => {
          const kept = shiftKey || ctrlKey || metaKey ? list.selection.ids : [];
          list.select([...kept, ...list.ids.slice(first, after)], list.ids[first]);
        }}
      >
        {groups.label(group, maxWidth)}
      </button>
    );
  });
}
