import type { SortedPhotos } from '../../shared/contract/browse.ts';
import { knownPartOf } from '../../shared/corrections.ts';
import type { Section } from '../grid/Headings.tsx';
import { formatMonth, monthName } from '../ui/format.ts';

export interface Month {
  /** As `2024-06`. */
  month: string;
  start: number;
  count: number;
  /** It is January only because nothing but the year of its photos is known. */
  isYearOnly: boolean;
}

/** Runs of photos, each of one day or one month, or of a year if no more is known. */
interface DatedGroups {
  starts: number[];
  dates: string[];
}

/** Months with fewer photos share a heading with their neighbours of the same year, so that titles do not fill the screen. */
const MIN_PHOTOS_FOR_HEADING = 8;

export function monthsOf(days: SortedPhotos['days']): Month[] {
  const months: Month[] = [];
  let start = 0;
  for (const { day, count, precision } of days) {
    const last = months.at(-1);
    const isYearOnly = precision === 'year';
    if (last && day.startsWith(last.month)) {
      last.count += count;
      last.isYearOnly &&= isYearOnly;
    } else months.push({ month: day.slice(0, 7), start, count, isYearOnly });
    start += count;
  }
  return months;
}

type NoteOf = (start: number, count: number) => string;

function sectionOf(run: Month[], titleOf: (run: Month[]) => string, noteOf: NoteOf): Section {
  return {
    start: run[0].start,
    // Getters, as only the few headings in view are ever read.
    get title() {
      return titleOf(run);
    },
    get note() {
      return noteOf(
        run[0].start,
        run.reduce((sum, { count }) => sum + count, 0),
      );
    },
  };
}

export function byMonth(months: Month[], noteOf: NoteOf): { sections: Section[]; groups: DatedGroups } {
  const years = Map.groupBy(months, ({ month }) => month.slice(0, 4));
  return {
    sections: Array.from(years, ([year, run]) => sectionOf(run, () => year, noteOf)),
    groups: {
      starts: months.map(({ start }) => start),
      dates: months.map(({ month, isYearOnly }) => (isYearOnly ? month.slice(0, 4) : month)),
    },
  };
}

export function byDay(
  days: SortedPhotos['days'],
  months: Month[],
  noteOf: NoteOf,
): { sections: Section[]; groups: DatedGroups } {
  const runs: Month[][] = [];
  for (const month of months) {
    const run = runs.at(-1);
    const isSameYear = run?.[0].month.slice(0, 4) === month.month.slice(0, 4);
    if (run && isSameYear && Math.max(run[0].count, month.count) < MIN_PHOTOS_FOR_HEADING) run.push(month);
    else runs.push([month]);
  }
  function titleOf(run: Month[]): string {
    if (run.some(({ isYearOnly }) => isYearOnly)) return run[0].month.slice(0, 4);
    const [first, last] = [run[0].month, run[run.length - 1].month].sort();
    return first === last ? formatMonth(last) : `${monthName(first)} – ${formatMonth(last)}`;
  }

  const starts: number[] = [];
  days.reduce((start, { count }) => {
    starts.push(start);
    return start + count;
  }, 0);
  return {
    sections: runs.map((run) => sectionOf(run, titleOf, noteOf)),
    groups: { starts, dates: days.map(({ day, precision }) => knownPartOf(day, precision ?? 'day')) },
  };
}
