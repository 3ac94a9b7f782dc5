import { type PointerEvent, useState } from 'react';
import { holdsCommandKey } from '../commands/keys.ts';
import type { PhotoList } from '../navigation/selection.ts';
import { type Box, PADDING } from './layout.ts';
import type { Viewport } from './useViewport.ts';

/** A drag from the background selects what its rectangle touches, and a click there selects nothing. */
export function useMarquee(list: PhotoList, viewport: Viewport) {
  const [box, setBox] = useState<Box>();

  function onPointerDown(down: PointerEvent<HTMLElement>) {
    const scroller = down.currentTarget;
    const frame = scroller.getBoundingClientRect();
    const target = down.target as Element;
    const onBackground = scroller.contains(target) && !target.closest('[data-index], button');
    const onScrollbar = down.clientX - frame.left >= scroller.clientWidth;
    if (down.button !== 0 || down.pointerType === 'touch' || !onBackground || onScrollbar) return;

    const kept = down.shiftKey || holdsCommandKey(down) ? [...list.selection.ids] : [];
    const { ids } = list;
    const inLayout = ({ clientX, clientY }: { clientX: number; clientY: number }) => ({
      x: Math.min(clientX - frame.left, scroller.clientWidth) - PADDING,
      y: clientY - frame.top + viewport.top(),
    });
    const from = inLayout(down);
    let pointer: { clientX: number; clientY: number } | undefined;

    function stretch() {
      if (!pointer) return;
      const beyond = Math.min(0, pointer.clientY - frame.top) + Math.max(0, pointer.clientY - frame.bottom + PADDING);
      if (beyond !== 0) viewport.scrollTo(viewport.top() + beyond);
      const { x, y } = inLayout(pointer);
      const [left, top] = [Math.min(x, from.x), Math.min(y, from.y)];
      const area = { left, top, width: Math.abs(x - from.x), height: Math.abs(y - from.y) };
      setBox(area);
      list.select([...kept, ...viewport.layout.within(area).map((index) => ids[index])]);
    }

    list.select(kept);
    const dragging = new AbortController();
    const timer = setInterval(stretch, 30);
    const end = () => {
      stretch();
      clearInterval(timer);
      dragging.abort();
      setBox(undefined);
    };
    window.addEventListener('pointermove', (move) => (pointer = move), dragging);
    window.addEventListener('pointerup', end, dragging);
    window.addEventListener('pointercancel', end, dragging);
  }

  return { box, onPointerDown };
}
