import { type PointerEvent, useEffect, useRef } from 'react';
import type { Rect } from '../../shared/contract/query.ts';
import { moved, rectBetween, resized } from '../region/editing.ts';
import { FreeRectangle } from '../region/FreeRectangle.tsx';
import { followDrag } from '../region/gestures.ts';
import styles from './FaceLayer.module.css';

/** In pixels. A click that wobbles does not replace the box. */
const MIN_DRAG = 4;

/** A box over the photo, to draw anew, move or resize. */
export function DrawnBox({ rect, onChange }: { rect: Rect; onChange(rect: Rect): void }) {
  const frame = useRef<HTMLButtonElement>(null);
  useEffect(() => frame.current?.focus(), []);

  function onPointerDown(press: PointerEvent<HTMLElement>) {
    press.stopPropagation();
    if (press.button !== 0) return;
    const { handle } = (press.target as HTMLElement).dataset;
    const from = followDrag(press, (to, pixels) => {
      const by = [to[0] - from[0], to[1] - from[1]] as const;
      if (handle) onChange(handle === 'inside' ? moved(rect, by) : resized(rect, handle, by));
      else if (pixels >= MIN_DRAG) onChange(rectBetween(from, to));
    });
  }

  return (
    <div className={styles.drawing} onPointerDown={onPointerDown} onPointerUp={() => frame.current?.focus()}>
      <FreeRectangle ref={frame} rect={rect} onChange={(region) => 'rect' in region && onChange(region.rect)} />
    </div>
  );
}
