import type { KeyboardEvent, Ref } from 'react';
import type { Rect, Region } from '../../shared/contract/query.ts';
import { isTooSmall } from '../../shared/regions.ts';
import { moved, resized } from './editing.ts';
import { arrowSteps, rectStyle } from './gestures.ts';
import styles from './RegionPicker.module.css';

const HANDLES = ['n', 'e', 's', 'w', 'nw', 'ne', 'se', 'sw'];
const KEY_STEP = 0.02;

interface Props {
  ref: Ref<HTMLButtonElement>;
  rect: Rect;
  onChange(region: Region, gesture?: unknown): void;
}

function describe(rect: Rect): string {
  const [x, y, width, height] = rect.map((fraction) => Math.round(fraction * 100));
  return `${width}% wide and ${height}% high, ${x}% from the left and ${y}% from the top`;
}

/** The selected rectangle and its handles. The picker follows the pointer. */
export function FreeRectangle({ ref, rect, onChange }: Props) {
  function onKeyDown(event: KeyboardEvent) {
    const step = arrowSteps[event.key];
    if (!step) return;
    event.preventDefault();
    const by = [step[0] * KEY_STEP, step[1] * KEY_STEP] as const;
    onChange({ rect: event.shiftKey ? resized(rect, 'se', by) : moved(rect, by) }, 'arrow keys');
  }

  return (
    <button
      ref={ref}
      type="button"
      className={styles.rectangle}
      style={rectStyle(rect)}
      aria-label="Selected rectangle"
      aria-description={`${describe(rect)}. Arrow keys move it, and with Shift resize it.`}
      data-handle="inside"
      data-too-small={isTooSmall(rect) || undefined}
      onKeyDown={onKeyDown}
    >
      {HANDLES.map((handle) => (
        <span key={handle} data-handle={handle} />
      ))}
    </button>
  );
}
