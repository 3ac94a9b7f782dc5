// What a PNG's text chunks hold beside plain text.
import type { PhotoDate } from '../../../shared/photoDates.ts';
import { dateOf } from './values.ts';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH = new RegExp(String.raw`\b(${MONTHS.join('|')})[a-z]*\b`, 'i');
const CLOCK = /\b(\d\d?):(\d\d(?::\d\d)?)\s*([AP]M)?\s*([-+]\d\d:?\d\d|GMT|UTC)?/i;

/** PNG advises `4 Mar 2018 05:06:07 +0100`, and programs write its parts in any order. Windows writes EXIF's form. */
export function creationTimeOf(text = ''): PhotoDate {
  const month = MONTHS.indexOf(MONTH.exec(text)?.[1].toLowerCase() ?? '') + 1;
  if (month === 0) return dateOf('maker', text);
  const [clock = '', hour, rest, half, zone] = CLOCK.exec(text) ?? [];
  const [year, day] = [/\b\d{4}\b/, /\b\d\d?\b/].map((part) => part.exec(text.replace(clock, ' '))?.[0]);
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const padded = (value: unknown) => String(value).padStart(2, '0');
  const time = clock && `T${padded(hours)}:${rest}${zone?.replace(/GMT|UTC/i, 'Z') ?? ''}`;
  return dateOf('maker', `${year}-${padded(month)}-${padded(day)}${time}`);
}

/** ImageMagick and GIMP store a profile as its name, its length and lines of hexadecimal digits. */
export function rawProfileOf(text: string | undefined): Buffer | undefined {
  return text ? Buffer.from(text.trim().split(/\s+/).slice(2).join(''), 'hex') : undefined;
}
