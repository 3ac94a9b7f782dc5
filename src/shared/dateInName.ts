// Messengers and screenshot tools write no date into a picture, only into its name.
import { isRealTime, NO_DATE, type PhotoDate } from './photoDates.ts';

const DAY = /(?<!\d)(?<year>(?:19|20)\d\d)(?<separator>[-_.]?)(?<month>\d\d)\k<separator>(?<day>\d\d)/g;
/** `_101500`, `-10-15-00-123` or `101500123`, and macOS's ` at 7.08.09 PM` in any language. */
const TIME =
  /^(?:[-_T ]?|(?<prefix>\D{2,12}))(?<hour>\d\d|\d(?=\D))(?<separator>[-_.:]?)(?<minute>\d\d)\k<separator>(?<second>\d\d)(?:(?:\k<separator>|\.)(?<fraction>\d{3}))?(?!\d)(?<rest>.*)/s;
const MORNING = /^\s?a\.?\s?m\b|오전|上午|午前/i;
const AFTERNOON = /^\s?p\.?\s?m\b|오후|下午|午後/i;

function timeIn(text: string): { time: string; milliseconds: number | null } | undefined {
  const { prefix = '', hour, separator, minute, second, fraction, rest } = TIME.exec(text)?.groups ?? {};
  // Six bare digits after a word are a counter.
  if (!hour || (prefix && !separator)) return undefined;
  const says = (half: RegExp) => half.test(rest) || half.test(prefix);
  const hours = says(AFTERNOON) ? (Number(hour) % 12) + 12 : says(MORNING) ? Number(hour) % 12 : Number(hour);
  return {
    time: `${String(hours).padStart(2, '0')}:${minute}:${second}`,
    milliseconds: fraction ? Number(fraction) : null,
  };
}

/** Only with the year first: `01-02-2024` could be either of two days. */
export function dateInName(fileName: string): PhotoDate {
  const name = fileName.normalize('NFC');
  for (const match of name.matchAll(DAY)) {
    const { year, separator, month, day } = match.groups ?? {};
    const date = `${year}-${month}-${day}`;
    const rest = name.slice(match.index + match[0].length);
    const clock = timeIn(rest);
    if (clock && isRealTime(`${date}T${clock.time}`)) {
      return { ...NO_DATE, takenAt: `${date}T${clock.time}`, milliseconds: clock.milliseconds, dateSource: 'name' };
    }
    // Eight digits elsewhere in a name are as likely a serial number, as in `pexels-photo-20101112`.
    const isDay = separator ? !/^\d/.test(rest) : /^-WA\d/i.test(rest) || (match.index === 0 && /^[-_. ]/.test(rest));
    if (isDay && isRealTime(`${date}T00:00:00`)) {
      return { ...NO_DATE, takenAt: `${date}T00:00:00`, dateSource: 'name', dayOnly: true };
    }
  }
  return NO_DATE;
}
