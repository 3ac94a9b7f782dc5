import { type RefObject, useCallback, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { type ScrollAnchor, useNavigation } from '../navigation/navigation.ts';
import { useSelection } from '../navigation/selection.ts';
import { type GridLayout, LABEL_HEIGHT, PADDING, SECTION_HEIGHT } from './layout.ts';

/** Browsers cut an element off near 33 million device pixels. A taller grid scrolls in proportion. */
const MAX_SCROLL_HEIGHT = 8_000_000;
/** Tiles are placed from a multiple of this, which keeps their coordinates exact. */
const PAGE = 1_000_000;
const OVERSCAN = 400;
/** A new grid asks only for the thumbnails in view, and has this long to paint them. */
const FIRST_PAINT_MS = 250;

export interface Viewport {
  layout: GridLayout;
  height: number;
  /** The top of the viewport in the layout. */
  top(): number;
  scrollTo(top: number): void;
  /** Scrolls no further than it takes to show a photo whole. */
  reveal(index: number): void;
  scroller: RefObject<HTMLDivElement | null>;
}

interface Options {
  scroller: RefObject<HTMLDivElement | null>;
  layout: GridLayout;
  ids: readonly number[];
  height: number;
  /** A ranking is anchored to a rank, and any other list to a photo. */
  ranked: boolean;
  memory: { anchor?: ScrollAnchor };
}

/** Which rows to render, and a scroll position that stays with the same photos whatever changes around them. */
export function useViewport({ scroller, layout, ids, height, ranked, memory }: Options) {
  const [rows, setRows] = useState({ first: 0, last: -1, origin: 0 });
  const scrollHeight = Math.min(layout.height, MAX_SCROLL_HEIGHT);
  const scale = layout.height > MAX_SCROLL_HEIGHT ? (layout.height - height) / (MAX_SCROLL_HEIGHT - height) : 1;
  const top = useCallback(() => (scroller.current?.scrollTop ?? 0) * scale, [scroller, scale]);
  const restoredTo = useRef<number | null>(null);

  const [overscan, setOverscan] = useState(0);
  useEffect(() => {
    const timer = setTimeout(setOverscan, FIRST_PAINT_MS, OVERSCAN);
    return () => clearTimeout(timer);
  }, []);

  const follow = useCallback(() => {
    const y = top();
    const origin = scale === 1 ? 0 : Math.floor(y / PAGE) * PAGE;
    scroller.current?.style.setProperty('--shift', `${Math.round(origin - y + y / scale)}px`);
    const next = { first: layout.rowAt(y - overscan), last: layout.rowAt(y + height + overscan), origin };
    setRows((now) => (now.first === next.first && now.last === next.last && now.origin === origin ? now : next));
  }, [scroller, layout, height, scale, top, overscan]);

  function remember() {
    const y = top();
    const index = layout.rowStarts[layout.rowAt(y + LABEL_HEIGHT)];
    memory.anchor = y > 0 ? { id: ids[index], index, offset: layout.box(index).top - y } : undefined;
  }

  function onScroll() {
    // Keeping the same photo through many changes in a row, as when the window is resized, prevents a drift.
    if (scroller.current?.scrollTop !== restoredTo.current) remember();
    restoredTo.current = null;
    follow();
  }

  function scrollTo(y: number) {
    if (scroller.current) scroller.current.scrollTop = y / scale;
    remember();
    follow();
  }

  function reveal(index: number) {
    const box = layout.box(index);
    const above = box.top - (layout.rowOf(index) === 0 ? SECTION_HEIGHT + LABEL_HEIGHT : LABEL_HEIGHT);
    const below = box.top + box.height + PADDING - height;
    if (above < top()) scrollTo(above);
    else if (below > top()) scrollTo(below);
  }

  const before = useRef({ layout, ids });
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || height === 0 || layout.count === 0) return;
    const anchor =
      (before.current.ids === ids && focusedAnchor(before.current, memory.anchor, height)) || memory.anchor;
    if (anchor) {
      const found = ranked || ids[anchor.index] === anchor.id ? -1 : ids.indexOf(anchor.id);
      const index = found < 0 ? Math.min(anchor.index, layout.count - 1) : found;
      const y = layout.box(index).top - anchor.offset;
      if (Math.abs(y - top()) >= 1) element.scrollTop = y / scale;
      restoredTo.current = element.scrollTop;
      memory.anchor = { id: ids[index], index, offset: anchor.offset };
    }
    before.current = { layout, ids };
    follow();
  }, [scroller, layout, ids, height, ranked, memory, scale, top, follow]);

  useEffect(
    () =>
      useNavigation.subscribe((now, previous) => {
        if (now.rewinds === previous.rewinds) return;
        memory.anchor = undefined;
        scroller.current?.scrollTo(0, 0);
      }),
    [scroller, memory],
  );

  const viewport: Viewport = { layout, height, top, scrollTo, reveal, scroller };
  return { viewport, rows, scrollHeight, onScroll };
}

/** Where the focused photo stood, if it was in view: it is the one that the eye follows when the rows reflow. */
function focusedAnchor(
  before: { layout: GridLayout; ids: readonly number[] },
  anchor: ScrollAnchor | undefined,
  height: number,
) {
  const id = useSelection.getState().focus;
  const index = id === null || !anchor ? -1 : before.ids.indexOf(id);
  if (id === null || !anchor || index < 0 || anchor.index >= before.layout.count) return undefined;
  const offset = before.layout.box(index).top - before.layout.box(anchor.index).top + anchor.offset;
  return offset >= 0 && offset < height ? { id, index, offset } : undefined;
}
