// Dates as people write them: May 2014, 14/05/2014, 2014-05, summer 2014, since 2019, last year.
import type { Filter } from '../contract/browse.ts';
import { dateError, rangeError } from '../dates.ts';
import { type Customs, customsOf } from './customs.ts';

export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

/** Other numbers of four digits are more likely a camera's counter. */
const FIRST_YEAR = 1850;
/** A leap year, in which every day of the calendar is possible. */
const ANY_YEAR = '2000';
const JOINTS = ['to', 'until', '-', '–'];
/** The month in which each begins, north of the equator. */
const SEASONS = new Map([
  ['spring', 3],
  ['summer', 6],
  ['autumn', 9],
  ['fall', 9],
  ['winter', 12],
]);

let systemCustoms: Customs | undefined;
/** Asking the system takes some milliseconds, which only the dates that depend on it spend. */
const localCustoms = () => (systemCustoms ??= customsOf());

/** When and where a text is read. */
export interface Reader {
  today: Date;
  customs?: Customs;
}

export type DatePart = Pick<Filter, 'from' | 'to' | 'ofAnyYear'>;

/** How many of the words were read, and what they mean. */
interface Reading<Meaning> {
  length: number;
  meaning: Meaning;
}

export const twoDigits = (number: number | string): string => String(number).padStart(2, '0');
const dayOf = (date: Date) => `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;

function monthIn(word = ''): string | undefined {
  const short = word.replace(/\.$/, '');
  const index = MONTHS.findIndex((name) => [name, name.slice(0, 3)].some((form) => form.toLowerCase() === short));
  return short === 'sept' ? '09' : index < 0 ? undefined : twoDigits(index + 1);
}

function dayIn(word = ''): string | undefined {
  const day = /^(\d\d?)(st|nd|rd|th|\.)?$/.exec(word)?.[1];
  return day && twoDigits(day);
}

function yearIn(word: string | undefined, today: Date): string | undefined {
  return /^\d{4}$/.test(word ?? '') && Number(word) >= FIRST_YEAR && Number(word) <= today.getFullYear() + 1
    ? word
    : undefined;
}

/** The year, month or day that lies this many of its own kind later. */
function stepped(date: string, by: number): string {
  const [year, month = 1, day = 1] = date.split('-').map(Number);
  const step = (length: number) => (date.length === length ? by : 0);
  return dayOf(new Date(year + step(4), month - 1 + step(7), day + step(10))).slice(0, date.length);
}

function relativeDate([first, second]: string[], today: Date): Reading<string> | undefined {
  const now = dayOf(today);
  if (first === 'today' || first === 'yesterday')
    return { length: 1, meaning: stepped(now, first === 'today' ? 0 : -1) };
  if ((first !== 'this' && first !== 'last') || (second !== 'year' && second !== 'month')) return undefined;
  return { length: 2, meaning: stepped(now.slice(0, second === 'year' ? 4 : 7), first === 'this' ? 0 : -1) };
}

/** The year, month and day of 14/05/2014 or 05/2014. Custom decides only where both orders make a date. */
function fieldsEndingInYear(word: string, { today, customs }: Reader): (string | undefined)[] {
  const [, first, mark, second, year] = /^(\d\d?)([-/.])(?:(\d\d?)\2)?(\d{4})$/.exec(word) ?? [];
  if (!year) return [undefined];
  // With a dot or a dash, two numbers are more likely a file's name.
  if (!second) return [mark === '/' ? yearIn(year, today) : undefined, twoDigits(first)];
  const isMonthFirst =
    Number(second) > 12 || (Number(first) <= 12 && mark !== '.' && (customs ?? localCustoms()).isMonthFirst);
  return [yearIn(year, today), ...(isMonthFirst ? [first, second] : [second, first]).map(twoDigits)];
}

/** One year, month or day, as 2014, 2014-05 or 2014-05-14. */
function readDate(words: string[], reader: Reader): Reading<string> | undefined {
  const { today } = reader;
  const [first = '', second, third] = words;
  const year = (word?: string) => yearIn(word, today);
  const [, leading, ...numbers] = /^(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?$/.exec(first) ?? [];
  const forms: [length: number, ...fields: (string | undefined)[]][] = [
    [3, year(third), monthIn(second), dayIn(first)],
    [3, year(third), monthIn(first), dayIn(second)],
    [2, year(second), monthIn(first)],
    [2, year(first), monthIn(second)],
    [1, year(leading), ...numbers.filter(Boolean).map(twoDigits)],
    [1, ...fieldsEndingInYear(first, reader)],
    [1, year(first)],
  ];
  const [length, ...fields] = forms.find((form) => form.every(Boolean)) ?? [];
  if (!length) return relativeDate(words, today);
  const meaning = fields.join('-');
  return dateError(meaning) ? undefined : { length, meaning };
}

type Period = { from: string; to: string };

/** `summer 2014`, `summer of 2014`, `winter 2014/15` or `last summer`. A season is of the year that has most of it. */
function readSeason(words: string[], { today, customs }: Reader): Reading<Period> | undefined {
  const isLast = words[0] === 'last';
  const northern = SEASONS.get(words[Number(isLast)]);
  if (!northern) return undefined;
  const month = (customs ?? localCustoms()).isSouthern ? ((northern + 5) % 12) + 1 : northern;
  function beginningIn(year: number): Period {
    const from = `${year}-${twoDigits(month)}`;
    return { from, to: stepped(from, 2) };
  }
  if (isLast) {
    const latest = [0, 1, 2].map((ago) => beginningIn(today.getFullYear() - ago));
    return { length: 2, meaning: latest.find(({ to }) => to < dayOf(today).slice(0, 7)) as Period };
  }
  const length = words[1] === 'of' ? 3 : 2;
  const [, year, nextYear] = /^(\d{4})(?:[-/–](\d\d|\d{4}))?$/.exec(words[length - 1] ?? '') ?? [];
  if (!yearIn(year, today)) return undefined;
  if (nextYear && (month !== 12 || !String(Number(year) + 1).endsWith(nextYear))) return undefined;
  return { length, meaning: beginningIn(Number(year) - Number(month === 12 && !nextYear)) };
}

function readPeriod(words: string[], reader: Reader): Reading<Period> | undefined {
  const date = readDate(words, reader);
  return date ? { ...date, meaning: { from: date.meaning, to: date.meaning } } : readSeason(words, reader);
}

function readOpenRange([first, ...rest]: string[], reader: Reader): Reading<DatePart> | undefined {
  const period = ['since', 'after', 'until', 'before'].includes(first) && readPeriod(rest, reader);
  if (!period) return undefined;
  const { from, to } = period.meaning;
  const ranges: Record<string, DatePart> = {
    since: { from },
    after: { from: stepped(to, 1) },
    until: { to },
    before: { to: stepped(from, -1) },
  };
  return { length: period.length + 1, meaning: ranges[first] };
}

function readRange(words: string[], reader: Reader): Reading<DatePart> | undefined {
  const years = words[0].split(/[-–]/);
  if (years.length === 2 && years.every((year) => yearIn(year, reader.today)) && years[0] <= years[1])
    return { length: 1, meaning: { from: years[0], to: years[1] } };
  const start = readPeriod(words, reader);
  if (!start) return undefined;
  const [joint, ...rest] = words.slice(start.length);
  const end = JOINTS.includes(joint) && readPeriod(rest, reader);
  if (!end) return start;
  const meaning = { from: start.meaning.from, to: end.meaning.to };
  return rangeError(meaning) ? start : { length: start.length + 1 + end.length, meaning };
}

/** `May to July 2014`, whose start takes its year from its end. */
function readMonthRange([first, joint, ...rest]: string[], reader: Reader): Reading<DatePart> | undefined {
  const month = monthIn(first);
  const end = month && JOINTS.includes(joint) && readDate(rest, reader);
  if (!end || end.meaning.length < 7) return undefined;
  const sameYear = `${end.meaning.slice(0, 4)}-${month}`;
  const from = sameYear <= end.meaning ? sameYear : `${stepped(end.meaning.slice(0, 4), -1)}-${month}`;
  return { length: 2 + end.length, meaning: { from, to: end.meaning } };
}

function readOfAnyYear([first, second, third]: string[], today: Date): Reading<DatePart> | undefined {
  const day = [
    [monthIn(second), dayIn(first)],
    [monthIn(first), dayIn(second)],
  ].find((form) => form.every(Boolean));
  // With a year after it, it is a day that this year did not have. In `May 5 stars`, the number is a rating.
  const isRating = !dayIn(first) && /^stars?$/.test(third);
  if (day && !isRating && !yearIn(third, today) && !dateError(`${ANY_YEAR}-${day.join('-')}`))
    return { length: 2, meaning: { ofAnyYear: day.join('-') } };
  // By themselves, Jan and Mar are names.
  const month = MONTHS.findIndex((name) => name.toLowerCase() === first) + 1;
  return month ? { length: 1, meaning: { ofAnyYear: twoDigits(month) } } : undefined;
}

/** The date that these lower-case words begin with, if they do. */
export function readDates(words: string[], reader: Reader): Reading<DatePart> | undefined {
  return (
    readOpenRange(words, reader) ??
    readRange(words, reader) ??
    readMonthRange(words, reader) ??
    readOfAnyYear(words, reader.today)
  );
}
