import { type KeyboardEvent, type PointerEvent, useEffect, useMemo, useState } from 'react';
import { type GridLayout, LABEL_HEIGHT, lastAtMost, SECTION_HEIGHT } from '../grid/layout.ts';
import type { Viewport } from '../grid/useViewport.ts';
import { formatMonth, wallClockFormat } from '../ui/format.ts';
import type { Month } from './calendar.ts';
import styles from './Timeline.module.css';

const INSET = 14;
const TICK_SPACING = 22;
const monthName = wallClockFormat({ month: 'short' });

/** Where each month begins: at its heading if it has one, and otherwise at its first label. */
function topsOf(months: Month[], layout: GridLayout): number[] {
  return months.map(({ start }) => {
    const labelTop = layout.box(start).top - LABEL_HEIGHT;
    const heading = layout.sectionTops[lastAtMost(layout.sectionTops, labelTop)];
    return labelTop - heading <= SECTION_HEIGHT ? heading : labelTop;
  });
}

/** Years first, then as many months as have room between them. */
function ticksOf(months: Month[], ys: number[]) {
  const ticks: { key: string; y: number; text: string; isYear: boolean }[] = [];
  const years = new Set(months.map(({ month }) => month.slice(0, 4))).size;
  for (const isYear of years > 5 ? [true] : [true, false]) {
    months.forEach(({ month }, position) => {
      const year = month.slice(0, 4);
      const startsYear = !months[position - 1]?.month.startsWith(year);
      if (startsYear !== isYear || ticks.some(({ y }) => Math.abs(y - ys[position]) < TICK_SPACING)) return;
      ticks.push({ key: month, y: ys[position], text: isYear ? year : monthName(month), isYear });
    });
  }
  return ticks;
}

/** The scroll bar of a timeline: it shows the years, and goes to any month at once. */
export function Scrubber({ viewport, months }: { viewport: Viewport; months: Month[] }) {
  const { layout, height, scroller, top, scrollTo } = viewport;
  const [scrolled, setScrolled] = useState({ top: 0, moving: false });
  const [pointer, setPointer] = useState<number>();

  useEffect(() => {
    const listening = new AbortController();
    const follow = (moving: boolean) => setScrolled({ top: top(), moving });
    follow(false);
    scroller.current?.addEventListener('scroll', () => follow(true), listening);
    scroller.current?.addEventListener('scrollend', () => follow(false), listening);
    return () => listening.abort();
  }, [scroller, top]);

  const range = layout.height - height;
  const track = height - 2 * INSET;
  const { tops, ticks } = useMemo(() => {
    const tops = range > 0 && layout.count > 0 ? topsOf(months, layout) : [];
    const reachable = months.slice(0, lastAtMost(tops, range) + 1);
    return {
      tops,
      ticks: ticksOf(
        tops.length > 0 ? reachable : [],
        tops.map((y) => INSET + (y / range) * track),
      ),
    };
  }, [months, layout, range, track]);
  if (tops.length === 0) return <div className={styles.scrubber} />;

  const current = lastAtMost(tops, scrolled.top + 1);
  const pointed = pointer ?? scrolled.top;
  const offset = (y: number) => `0 ${INSET + Math.round((Math.min(y, range) / range) * track)}px`;

  function point(event: PointerEvent<HTMLElement>) {
    const fraction = (event.clientY - event.currentTarget.getBoundingClientRect().top - INSET) / track;
    const y = Math.min(1, Math.max(0, fraction)) * range;
    // One pixel of a long timeline spans many screens, so a month that begins within it is what is meant.
    const monthTop = tops[lastAtMost(tops, y + range / track)];
    const target = fraction < 1 && Math.abs(monthTop - y) <= range / track ? monthTop : y;
    setPointer(target);
    if (event.currentTarget.hasPointerCapture(event.pointerId)) scrollTo(target);
  }

  function onKeyDown(event: KeyboardEvent) {
    const steps: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 12, PageUp: -12 };
    const ends: Record<string, number> = { Home: 0, End: range };
    const stops = [...new Set(tops)];
    const stop = Math.max(0, lastAtMost(stops, top() + 1) + steps[event.key]);
    if (!(event.key in steps || event.key in ends)) return;
    event.preventDefault();
    scrollTo(ends[event.key] ?? stops[stop] ?? range);
  }

  return (
    <div
      role="slider"
      tabIndex={0}
      className={styles.scrubber}
      aria-label="Timeline"
      aria-orientation="vertical"
      aria-valuemin={0}
      aria-valuemax={months.length - 1}
      aria-valuenow={current}
      aria-valuetext={formatMonth(months[current].month)}
      data-active={scrolled.moving || pointer !== undefined || undefined}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
        point(event);
      }}
      onPointerMove={point}
      onPointerLeave={() => setPointer(undefined)}
      onWheel={(event) => scrollTo(top() + event.deltaY)}
      onKeyDown={onKeyDown}
    >
      {ticks.map(({ key, y, text, isYear }) => (
        <span key={key} className={isYear ? styles.year : styles.month} style={{ top: y }}>
          {text}
        </span>
      ))}
      <span className={styles.needle} style={{ translate: offset(scrolled.top) }} />
      <span className={styles.bubble} style={{ translate: offset(pointed) }}>
        {formatMonth(months[lastAtMost(tops, pointed + 1)].month)}
      </span>
    </div>
  );
}
