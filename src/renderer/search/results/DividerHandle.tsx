import { GripHorizontal } from 'lucide-react';
import { type KeyboardEvent, type PointerEvent, type RefObject, useState } from 'react';
import { flushSync } from 'react-dom';
import { PADDING, SECTION_HEIGHT } from '../../grid/layout.ts';
import type { Viewport } from '../../grid/useViewport.ts';
import { countOf } from '../../ui/format.ts';
import type { Answer } from './answers.ts';
import { moveDivider } from './movedDividers.ts';
import styles from './Results.module.css';

interface Props {
  answer: Answer;
  viewport: RefObject<Viewport | null>;
  /** How many matches would be good if the drag ended now, or nothing once it has. */
  onDrag(good: number | undefined): void;
}

const FOLLOW_MS = 30;

/** The photo under the pointer is the last good one. */
function goodAt({ layout }: Viewport, x: number, y: number, now: number): number {
  const dividerTop = layout.sectionTops[0];
  if (y >= dividerTop && y < dividerTop + SECTION_HEIGHT) return now;
  return y < layout.rowTops[0] ? 0 : layout.nearestInRow(layout.rowAt(y), x) + 1;
}

function goodAfterKey(key: string, { layout }: Viewport, good: number): number | undefined {
  const moves: Record<string, number> = {
    ArrowLeft: good - 1,
    ArrowRight: good + 1,
    ArrowUp: layout.rowStarts[layout.rowOf(good - 1)],
    ArrowDown: layout.rowEnd(layout.rowOf(good)),
    Home: 0,
  };
  // At the very end there would be no divider left to hold the focus.
  return key in moves ? Math.max(0, Math.min(layout.count - 1, moves[key])) : undefined;
}

/** The grip of the divider. The rows stay as they are during a drag, so that nothing moves under the pointer. */
export function DividerHandle({ answer, viewport, onDrag }: Props) {
  const [drag, setDrag] = useState<{ good: number; offset: number }>();
  const { good, ids } = answer;

  function onPointerDown(down: PointerEvent) {
    const frame = viewport.current?.scroller.current?.getBoundingClientRect();
    if (down.button !== 0 || !frame) return;
    // The grid would take it for the start of a selection.
    down.stopPropagation();
    const startY = down.clientY - frame.top + (viewport.current?.top() ?? 0);
    let pointer: { clientX: number; clientY: number } = down;
    let reached = good;

    function follow() {
      const now = viewport.current;
      if (!now || !frame) return;
      const beyond = Math.min(0, pointer.clientY - frame.top) + Math.max(0, pointer.clientY - frame.bottom + PADDING);
      if (beyond !== 0) now.scrollTo(now.top() + beyond);
      const y = pointer.clientY - frame.top + now.top();
      reached = goodAt(now, pointer.clientX - frame.left - PADDING, y, good);
      setDrag({ good: reached, offset: y - startY });
      onDrag(reached);
    }

    const dragging = new AbortController();
    const timer = setInterval(follow, FOLLOW_MS);
    function end(isKept: boolean) {
      follow();
      clearInterval(timer);
      dragging.abort();
      setDrag(undefined);
      onDrag(undefined);
      if (isKept && reached !== good) moveDivider(answer, reached);
    }
    window.addEventListener('pointermove', (move) => (pointer = move), dragging);
    window.addEventListener('pointerup', () => end(true), dragging);
    window.addEventListener('pointercancel', () => end(false), dragging);
    window.addEventListener('keydown', ({ key }) => key === 'Escape' && end(false), dragging);
  }

  function onKeyDown(event: KeyboardEvent) {
    const moved = viewport.current && !event.altKey ? goodAfterKey(event.key, viewport.current, good) : undefined;
    if (moved === undefined) return;
    event.preventDefault();
    flushSync(() => moveDivider(answer, moved));
    viewport.current?.reveal(Math.max(0, moved - 1));
    viewport.current?.reveal(moved);
  }

  const text = countOf(drag?.good ?? good, 'good match', 'good matches');
  return (
    <div
      role="slider"
      tabIndex={0}
      className={styles.handle}
      style={{ translate: drag && `0 ${drag.offset}px` }}
      title="Drag to where the good matches end"
      aria-label="Divider"
      aria-orientation="vertical"
      aria-valuemin={0}
      aria-valuemax={ids.length}
      aria-valuenow={good}
      aria-valuetext={text}
      data-dragged={drag && true}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
    >
      <b>
        <GripHorizontal size={14} />
        {drag && text}
      </b>
    </div>
  );
}
