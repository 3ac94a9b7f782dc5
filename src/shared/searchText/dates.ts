// Dates as people write them: May 2014, 14 May 2014, 2014-05, since 2019, last year.
import type { Filter } from '../contract/browse.ts';
import { dateError, rangeError } from '../dates.ts';

export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

/** Other numbers of four digits are more likely a camera's counter. */
const FIRST_YEAR = 1850;
/** A leap year, in which every day of the calendar is possible. */
const ANY_YEAR = '2000';
const JOINTS = ['to', 'until', '-', '–'];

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

/** One year, month or day, as 2014, 2014-05 or 2014-05-14. */
function readDate(words: string[], today: Date): Reading<string> | undefined {
  const [first = '', second, third] = words;
  const year = (word?: string) => yearIn(word, today);
  const [, leading, ...numbers] = /^(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?$/.exec(first) ?? [];
  const forms: [length: number, ...fields: (string | undefined)[]][] = [
    [3, year(third), monthIn(second), dayIn(first)],
    [3, year(third), monthIn(first), dayIn(second)],
    [2, year(second), monthIn(first)],
    [2, year(first), monthIn(second)],
    [1, year(leading), ...numbers.filter(Boolean).map(twoDigits)],
    [1, year(first)],
  ];
  const [length, ...fields] = forms.find((form) => form.every(Boolean)) ?? [];
  if (!length) return relativeDate(words, today);
  const meaning = fields.join('-');
  return dateError(meaning) ? undefined : { length, meaning };
}

function readOpenRange([first, ...rest]: string[], today: Date): Reading<DatePart> | undefined {
  const date = ['since', 'after', 'until', 'before'].includes(first) && readDate(rest, today);
  if (!date) return undefined;
  const end = stepped(date.meaning, Number(first === 'after') - Number(first === 'before'));
  return { length: date.length + 1, meaning: first === 'since' || first === 'after' ? { from: end } : { to: end } };
}

function readRange(words: string[], today: Date): Reading<DatePart> | undefined {
  const years = words[0].split(/[-–]/);
  if (years.length === 2 && years.every((year) => yearIn(year, today)) && years[0] <= years[1])
    return { length: 1, meaning: { from: years[0], to: years[1] } };
  const start = readDate(words, today);
  if (!start) return undefined;
  const [joint, ...rest] = words.slice(start.length);
  const end = JOINTS.includes(joint) && readDate(rest, today);
  return end && !rangeError({ from: start.meaning, to: end.meaning })
    ? { length: start.length + 1 + end.length, meaning: { from: start.meaning, to: end.meaning } }
    : { length: start.length, meaning: { from: start.meaning, to: start.meaning } };
}

/** `May to July 2014`, whose start takes its year from its end. */
function readMonthRange([first, joint, ...rest]: string[], today: Date): Reading<DatePart> | undefined {
  const month = monthIn(first);
  const end = month && JOINTS.includes(joint) && readDate(rest, today);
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
export function readDates(words: string[], today: Date): Reading<DatePart> | undefined {
  return (
    readOpenRange(words, today) ??
    readRange(words, today) ??
    readMonthRange(words, today) ??
    readOfAnyYear(words, today)
  );
}
