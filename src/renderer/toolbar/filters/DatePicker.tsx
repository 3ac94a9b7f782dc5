import { type CalendarDate, endOfMonth, parseDate } from '@internationalized/date';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useContext, useState } from 'react';
import { CalendarCell, CalendarGrid, OverlayTriggerStateContext, RangeCalendar } from 'react-aria-components';
import type { Filter } from '../../../shared/contract/browse.ts';
import { twoDigits } from '../../../shared/searchText/dates.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Select } from '../../ui/controls.tsx';
import { formatMonth, monthName } from '../../ui/format.ts';
import styles from './DatePicker.module.css';

export type Range = Pick<Filter, 'from' | 'to'>;

const MONTHS = Array.from({ length: 12 }, (_, index) => ({
  value: String(index + 1),
  label: monthName(`2000-${twoDigits(index + 1)}`),
}));

const firstDayOf = (date: string) => parseDate(`${date}-01-01`.slice(0, 10));

function lastDayOf(date: string): CalendarDate {
  if (date.length === 10) return parseDate(date);
  return endOfMonth(firstDayOf(date.length === 4 ? `${date}-12` : date));
}

interface Props {
  range: Range;
  /** Those of the oldest and the newest photo. */
  days: { first: string; last: string };
  onPick(range: Range): void;
}

/** Two clicks choose a range of days, and one chooses the month or the year in view. */
export function DatePicker({ range: { from, to }, days, onPick }: Props) {
  const [focused, setFocused] = useState(() => firstDayOf(from ?? to ?? days.last));
  const known = [firstDayOf(days.first).year, firstDayOf(days.last).year, focused.year];
  const [first, last] = [Math.min(...known), Math.max(...known)];
  const years = Array.from({ length: last - first + 1 }, (_, index) => String(last - index));
  const [year, month] = [4, 7].map((length) => focused.toString().slice(0, length));
  const popover = useContext(OverlayTriggerStateContext);
  function pick(range: Range) {
    onPick(range);
    popover?.close();
  }
  return (
    <>
      <RangeCalendar
        aria-label="Dates"
        className={styles.calendar}
        value={from && to ? { start: firstDayOf(from), end: lastDayOf(to) } : null}
        focusedValue={focused}
        onFocusChange={setFocused}
        onChange={({ start, end }) => pick({ from: start.toString(), to: end.toString() })}
      >
        <div className={styles.head}>
          <IconButton slot="previous" icon={ChevronLeft} label="Previous month" />
          <Select
            label="Month"
            options={MONTHS}
            value={String(focused.month)}
            onChange={(value) => setFocused(focused.set({ month: Number(value) }))}
          />
          <Select
            label="Year"
            options={years.map((value) => ({ value, label: value }))}
            value={String(focused.year)}
            onChange={(value) => setFocused(focused.set({ year: Number(value) }))}
          />
          <IconButton slot="next" icon={ChevronRight} label="Next month" />
        </div>
        <CalendarGrid weekdayStyle="short">
          {(date) => <CalendarCell date={date} className={styles.day} />}
        </CalendarGrid>
      </RangeCalendar>
      <div className={styles.wholes}>
        <Button onPress={() => pick({ from: month, to: month })}>All of {formatMonth(month)}</Button>
        <Button onPress={() => pick({ from: year, to: year })}>All of {year}</Button>
      </div>
    </>
  );
}
