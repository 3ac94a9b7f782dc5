import type { SortedPhotos } from '../../shared/contract/browse.ts';
import type { Groups, Section } from '../grid/Headings.tsx';
import { formatDate, formatMonth, wallClockFormat } from '../ui/format.ts';

export interface Month {
  /** As `2024-06`. */
  month: string;
  start: number;
  count: number;
}

/** Months with fewer photos share a heading with their neighbours, so that a sparse year does not fill the screen with titles. */
const MIN_PHOTOS_FOR_HEADING = 8;
/** The narrowest label, in pixels, that has room for the weekday or the month's whole name. */
const MIN_WIDE_LABEL = 130;

const longDay = wallClockFormat({ weekday: 'short', day: 'numeric', month: 'long' });
const shortDay = wallClockFormat({ day: 'numeric', month: 'short' });
const shortMonth = wallClockFormat({ month: 'short', year: 'numeric' });

export function monthsOf(days: SortedPhotos['days']): Month[] {
  const months: Month[] = [];
  let start = 0;
  for (const { day, count } of days) {
    const last = months.at(-1);
    if (last && day.startsWith(last.month)) last.count += count;
    else months.push({ month: day.slice(0, 7), start, count });
    start += count;
  }
  return months;
}

export function byMonth(months: Month[]): { groups: Groups } {
  const label = (group: number, width: number) =>
    (width < MIN_WIDE_LABEL ? shortMonth : formatMonth)(months[group].month);
  return { groups: { starts: months.map((month) => month.start), label } };
}

export function byDay(
  days: SortedPhotos['days'],
  months: Month[],
  noteOf: (start: number, count: number) => string,
): { sections: Section[]; groups: Groups } {
  const runs: Month[][] = [];
  for (const month of months) {
    const run = runs.at(-1);
    if (run && run[0].count < MIN_PHOTOS_FOR_HEADING && month.count < MIN_PHOTOS_FOR_HEADING) run.push(month);
    else runs.push([month]);
  }
  const sharing = new Set(runs.flatMap((run) => (run.length > 1 ? run.map(({ month }) => month) : [])));
  const sections = runs.map((run) => {
    const ends = [...new Set([run[0].month, run[run.length - 1].month])].sort();
    return {
      start: run[0].start,
      // Getters, as only the few headings in view are ever read.
      get title() {
        return ends.map(formatMonth).join(' – ');
      },
      get note() {
        return noteOf(
          run[0].start,
          run.reduce((sum, { count }) => sum + count, 0),
        );
      },
    };
  });

  const starts: number[] = [];
  days.reduce((start, { count }) => {
    starts.push(start);
    return start + count;
  }, 0);
  function label(group: number, width: number) {
    const { day } = days[group];
    return (sharing.has(day.slice(0, 7)) ? formatDate : width < MIN_WIDE_LABEL ? shortDay : longDay)(day);
  }
  return { sections, groups: { starts, label } };
}
