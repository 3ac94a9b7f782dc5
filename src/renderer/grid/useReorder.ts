import { type DragEvent, useState } from 'react';
import { draggedPhotos, PHOTOS_DRAG_TYPE } from './drag.ts';
import { type Box, type GridLayout, LABEL_HEIGHT, PADDING } from './layout.ts';
import type { Viewport } from './useViewport.ts';

/** `before` is the photo that they were dropped in front of, or none at the end. */
export type Reorder = (ids: number[], before: number | undefined) => void;

const MARK_WIDTH = 4;

/** The gap between photos that is nearest to a point: the index of the photo after it, and where to mark it. */
function gapAt(layout: GridLayout, x: number, y: number): { index: number; mark: Box } {
  const row = layout.rowAt(y);
  const isBelowAll =
    y > layout.rowTops[row] + layout.rowHeights[row] + LABEL_HEIGHT && layout.rowEnd(row) === layout.count;
  const nearest = isBelowAll ? layout.count - 1 : layout.nearestInRow(row, x);
  const box = layout.box(nearest, row);
  const isAfter = isBelowAll || x > box.left + box.width / 2;
  const left = isAfter ? box.left + box.width : box.left - MARK_WIDTH;
  return { index: nearest + Number(isAfter), mark: { ...box, left, width: MARK_WIDTH } };
}

/** Lets photos be dragged to another place in their own grid. Spread `props` on the scroller. */
export function useReorder(ids: readonly number[], { layout, top }: Viewport, onReorder: Reorder | undefined) {
  const [mark, setMark] = useState<Box>();

  function gapUnder(event: DragEvent) {
    if (layout.count === 0 || !event.dataTransfer.types.includes(PHOTOS_DRAG_TYPE)) return undefined;
    event.preventDefault();
    const frame = event.currentTarget.getBoundingClientRect();
    return gapAt(layout, event.clientX - frame.left - PADDING, event.clientY - frame.top + top());
  }

  function hover(event: DragEvent) {
    const next = gapUnder(event)?.mark;
    if (next) event.dataTransfer.dropEffect = 'move';
    setMark((now) => (now?.left === next?.left && now?.top === next?.top ? now : next));
  }

  const props = onReorder && {
    onDragEnter: hover,
    onDragOver: hover,
    onDragEnd: () => setMark(undefined),
    onDragLeave(event: DragEvent) {
      if (!event.currentTarget.contains(event.relatedTarget as Node | null)) setMark(undefined);
    },
    onDrop(event: DragEvent) {
      setMark(undefined);
      const gap = gapUnder(event);
      if (gap) onReorder(draggedPhotos(event.dataTransfer), ids[gap.index]);
    },
  };
  return { mark, props };
}
