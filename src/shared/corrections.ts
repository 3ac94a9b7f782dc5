// What the user can correct about a photo, and which values are possible. The window checks input with the same code.
import { dateError } from './dates.ts';
import { type DatePrecision, EARLIEST_YEAR } from './photoDates.ts';
import type { Position } from './places.ts';

export const TEXT_FIELDS = ['title', 'caption', 'creator', 'copyright'] as const;
export type TextField = (typeof TEXT_FIELDS)[number];

export const CORRECTED_FIELDS = ['turn', 'date', 'gps', ...TEXT_FIELDS, 'label'] as const;
export type CorrectedField = (typeof CORRECTED_FIELDS)[number];

/** What people call each field. */
export const FIELD_NAMES: Record<CorrectedField, string> = {
  turn: 'orientation',
  date: 'date',
  gps: 'place',
  title: 'title',
  caption: 'caption',
  creator: 'creator',
  copyright: 'copyright',
  label: 'label',
};

/** Spelt as Lightroom and Bridge write them. */
export const COLOUR_LABELS = ['Red', 'Yellow', 'Green', 'Blue', 'Purple'] as const;

export const MAX_TEXT_LENGTH = 10_000;

export interface CorrectedDate {
  /** What is not known of it is the start of the year, month or day. */
  takenAt: string;
  milliseconds: number | null;
  offset: string | null;
  precision: DatePrecision;
}

/** Null takes away what the file says. */
export interface Corrections extends Partial<Record<TextField | 'label', string | null>> {
  /** An EXIF orientation, applied to the picture as its file shows it. */
  turn?: number;
  date?: CorrectedDate;
  gps?: Position | null;
}

export type Parsed<Value> = { value: Value; error?: undefined } | { value?: undefined; error: string };

const DAY_SECONDS = 86_400;
/** The earliest time zone is 14 hours ahead of UTC, and clocks are not exact. */
const FUTURE_SLACK_MS = 2 * DAY_SECONDS * 1000;
const DATE =
  /^(\d{4})(?:-(\d\d)(?:-(\d\d)(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:\.(\d{1,3}))?)? ?(Z|[-+]\d\d:?\d\d)?)?)?)?$/;

export const isInFuture = (takenAt: string) => Date.parse(`${takenAt}Z`) > Date.now() + FUTURE_SLACK_MS;

/** Seconds ahead of UTC, from `+02:00`, `-0330`, `+2` or `Z`. */
export function parseOffset(text: string): Parsed<number> {
  const [, sign, hours, minutes = '0'] = /^([-+]?)(\d\d?)(?::?([0-5]\d))?$/.exec(text.trim().replace(/^Z$/, '0')) ?? [];
  if (!(Number(hours) <= 14)) return { error: `“${text}” is no time zone. One reads +02:00 or -03:30.` };
  return { value: Number(`${sign}${Number(hours) * 3600 + Number(minutes) * 60}`) };
}

export function formatOffset(seconds: number): string {
  return `${seconds < 0 ? '-' : '+'}${new Date(Math.abs(seconds) * 1000).toISOString().slice(11, 16)}`;
}

/** Reads `1985`, `1985-06`, `1985-06-01` or `1985-06-01 14:03`, the last with seconds and an offset if they are known. */
export function parseDate(text: string): Parsed<CorrectedDate> {
  // ExifTool and cameras write 1985:06:01.
  const iso = text.trim().replace(/^(\d{4})[:/](\d\d)[:/](\d\d)/, '$1-$2-$3');
  const [, year, month, day, hour, minute = '00', second = '00', fraction, zone] = DATE.exec(iso) ?? [];
  if (!year) return { error: `“${text}” is no date. One reads 1985, 1985-06, 1985-06-01 or 1985-06-01 14:03.` };
  if (Number(year) < EARLIEST_YEAR) return { error: `No photo was taken in ${year}. Dates begin in ${EARLIEST_YEAR}.` };
  if (month === '00' || Number(month) > 12) return { error: `There is no month ${month}.` };
  if (day === '00' || Number(day) > 31) return { error: `There is no day ${day} in a month.` };
  const date = `${year}-${month ?? '01'}-${day ?? '01'}`;
  const time = `${(hour ?? '0').padStart(2, '0')}:${minute}:${second}`;
  const offset = zone === undefined ? undefined : parseOffset(zone);
  const error = dateError(date) ?? offset?.error;
  if (error) return { error };
  if (!/^([01]\d|2[0-3]):[0-5]\d:[0-5]\d$/.test(time)) return { error: `There is no time ${time} in a day.` };
  if (isInFuture(`${date}T${time}`)) return { error: `${iso} lies in the future.` };
  return {
    value: {
      takenAt: `${date}T${time}`,
      milliseconds: fraction ? Number(fraction.padEnd(3, '0')) : null,
      offset: offset?.value === undefined ? null : formatOffset(offset.value),
      precision: hour ? 'time' : day ? 'day' : month ? 'month' : 'year',
    },
  };
}

const LENGTHS: Record<DatePrecision, number> = { year: 4, month: 7, day: 10, time: 19 };

/** As much of a date as is known, in ISO form. */
export const knownPartOf = (takenAt: string, precision: DatePrecision) => takenAt.slice(0, LENGTHS[precision]);

/** Seconds, from `+1:30`, `-0:00:45` or `+365d 2:00`. */
export function parseShift(text: string): Parsed<number> {
  const form = /^([-+]?)(?:(\d{1,6})d)? ?(?:(\d{1,7}):([0-5]\d)(?::([0-5]\d))?)?$/;
  const [, sign, days, hours, minutes = 0, seconds = 0] = form.exec(text.trim().replace('−', '-')) ?? [];
  if (!(days ?? hours)) return { error: `“${text}” is no shift. One reads +1:30, -0:00:45 or +365d 2:00.` };
  const length = Number(days ?? 0) * DAY_SECONDS + Number(hours ?? 0) * 3600 + Number(minutes) * 60 + Number(seconds);
  return { value: sign === '-' && length > 0 ? -length : length };
}

/** As `parseShift` reads it. */
export function formatShift(seconds: number): string {
  const days = Math.floor(Math.abs(seconds) / DAY_SECONDS);
  const time = new Date(Math.abs(seconds) * 1000)
    .toISOString()
    .slice(-13, -5)
    .replace(/^0|:00$/g, '');
  const parts = days === 0 ? [time] : time === '0:00' ? [`${days}d`] : [`${days}d`, time];
  return (seconds < 0 ? '-' : '+') + parts.join(' ');
}

/** A wall-clock time, so many seconds later. */
export const shifted = (takenAt: string, seconds: number) =>
  new Date(Date.parse(`${takenAt}Z`) + seconds * 1000).toISOString().slice(0, 19);

export function positionError({ lat, lon }: Position): string | undefined {
  if (!(Math.abs(lat) <= 90)) return `There is no latitude ${lat}. It lies between -90 and 90.`;
  if (!(Math.abs(lon) <= 180)) return `There is no longitude ${lon}. It lies between -180 and 180.`;
  if (lat === 0 && lon === 0) return 'The position 0, 0 is what a receiver writes when it has no fix.';
}

/** Reads `41.89, 12.49`: degrees north, then east. */
export function parsePosition(text: string): Parsed<Position> {
  const [, lat, lon] = /^([-+]?\d+(?:\.\d+)?)(?: *, *| +)([-+]?\d+(?:\.\d+)?)$/.exec(text.trim()) ?? [];
  if (!lat) return { error: `“${text}” is no position. One reads 41.89,12.49: the latitude, then the longitude.` };
  const position = { lat: Number(lat), lon: Number(lon) };
  const error = positionError(position);
  return error ? { error } : { value: position };
}

/** Some 150,000 points. Parsing takes twenty times as much memory. */
export const MAX_TRACK_BYTES = 20_000_000;

export const trackSizeError = (bytes: number) =>
  bytes > MAX_TRACK_BYTES ? 'A track may be 20 MB at most. Split it by days.' : undefined;
