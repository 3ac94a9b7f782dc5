import { type KeyboardEvent, type PointerEvent, useRef } from 'react';
import type { Rect, Region } from '../../shared/contract/query.ts';
import { isTooSmall } from '../../shared/regions.ts';
import { moved, rectBetween, resized } from './editing.ts';
import { arrowSteps, followDrag, rectStyle } from './gestures.ts';
import styles from './RegionPicker.module.css';

const HANDLES = ['n', 'e', 's', 'w', 'nw', 'ne', 'se', 'sw'];
const CENTRE: Rect = [0.3, 0.3, 0.4, 0.4];
const KEY_STEP = 0.02;
/** In pixels. A click that wobbles does not replace the rectangle. */
const MIN_DRAG = 4;

interface Props {
  rect: Rect | undefined;
  onChange(region: Region, gesture?: unknown): void;
}

function describe(rect: Rect): string {
  const [x, y, width, height] = rect.map((fraction) => Math.round(fraction * 100));
  return `${width}% wide and ${height}% high, ${x}% from the left and ${y}% from the top`;
}

/** A rectangle to draw, move and resize. */
export function FreeRectangle({ rect, onChange }: Props) {
  const frame = useRef<HTMLButtonElement>(null);

  function onPointerDown(press: PointerEvent<HTMLElement>) {
    if (press.button !== 0) return;
    const { handle } = (press.target as HTMLElement).dataset;
    let isDragging = false;
    const from = followDrag(press, (to, pixels) => {
      isDragging ||= pixels >= MIN_DRAG;
      if (!isDragging) return;
      const by = [to[0] - from[0], to[1] - from[1]] as const;
      if (!rect || !handle) onChange({ rect: rectBetween(from, to) }, press);
      else onChange({ rect: handle === 'inside' ? moved(rect, by) : resized(rect, handle, by) }, press);
    });
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = arrowSteps[event.key];
    if (!step) return;
    event.preventDefault();
    const by = [step[0] * KEY_STEP, step[1] * KEY_STEP] as const;
    if (!rect) onChange({ rect: CENTRE });
    else onChange({ rect: event.shiftKey ? resized(rect, 'se', by) : moved(rect, by) }, 'arrow keys');
  }

  return (
    <div
      className={styles.surface}
      data-drawing
      onPointerDown={onPointerDown}
      onPointerUp={() => frame.current?.focus()}
    >
      <button
        ref={frame}
        type="button"
        className={rect ? styles.rectangle : styles.blank}
        style={rect && rectStyle(rect)}
        aria-label={rect ? 'Selected rectangle' : 'Draw a rectangle'}
        aria-description={rect && `${describe(rect)}. Arrow keys move it, and with Shift resize it.`}
        data-handle="inside"
        data-too-small={(rect && isTooSmall(rect)) || undefined}
        onKeyDown={onKeyDown}
        onClick={({ detail }) => detail === 0 && !rect && onChange({ rect: CENTRE })}
      >
        {rect && HANDLES.map((handle) => <span key={handle} data-handle={handle} />)}
      </button>
    </div>
  );
}
