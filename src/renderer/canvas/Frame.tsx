import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';
import type { Rect } from '../../shared/contract/query.ts';
import { moved, rectBetween, resized } from '../region/editing.ts';
import { arrowSteps, followDrag, rectStyle } from '../region/gestures.ts';
import styles from './Canvas.module.css';

const CORNERS = ['nw', 'ne', 'se', 'sw'];
const KEY_STEP = 0.02;
/** In pixels. A click that wobbles changes nothing. */
const MIN_DRAG = 4;

/** For a press on the surface that holds frames: moves or resizes `rect` by its frame, or else draws a new one. */
export function drawOrAdjust(press: PointerEvent<HTMLElement>, rect: Rect | undefined, onChange: (rect: Rect) => void) {
  if (press.button !== 0) return;
  const { handle } = (press.target as HTMLElement).dataset;
  let isDragging = false;
  const from = followDrag(press, (to, pixels) => {
    isDragging ||= pixels >= MIN_DRAG;
    const by = [to[0] - from[0], to[1] - from[1]] as const;
    if (!isDragging) return;
    if (!rect || !handle) onChange(rectBetween(from, to));
    else onChange(handle === 'inside' ? moved(rect, by) : resized(rect, handle, by));
  });
}

interface Props {
  label: string;
  rect: Rect;
  isSelected: boolean;
  /** By the keyboard. The pointer is followed by the surface. */
  onChange(rect: Rect): void;
  onFocus?(): void;
  children?: ReactNode;
}

/** A rectangle with a handle at each corner. */
export function Frame({ label, rect, isSelected, onChange, onFocus, children }: Props) {
  function onKeyDown(event: KeyboardEvent) {
    const step = arrowSteps[event.key];
    if (!step) return;
    event.preventDefault();
    const by = [step[0] * KEY_STEP, step[1] * KEY_STEP] as const;
    onChange(event.shiftKey ? resized(rect, 'se', by) : moved(rect, by));
  }
  return (
    <button
      type="button"
      className={styles.frame}
      style={rectStyle(rect)}
      aria-label={label}
      aria-description="Arrow keys move it, and with Shift resize it."
      data-handle="inside"
      data-selected={isSelected || undefined}
      onKeyDown={onKeyDown}
      onFocus={onFocus}
    >
      {children}
      {CORNERS.map((corner) => (
        <i key={corner} data-handle={corner} />
      ))}
    </button>
  );
}
