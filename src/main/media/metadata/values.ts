// Makes sense of single values, as cameras and programs really write them.
import type { Metadata } from '../../../shared/metadata.ts';
import { type DateSource, EARLIEST_YEAR, isRealTime, NO_DATE, type PhotoDate } from '../../../shared/photoDates.ts';

export type Moment = Omit<PhotoDate, 'dateSource'>;

const DATE = /^(\d{4})(?:[-:/.]?(\d\d)(?:[-:/.]?(\d\d)(?:[T ]+(\d\d):?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?)?)?)?\s*(.*)$/s;

/** What cameras put in the description when nobody wrote one. */
const NO_CAPTION = /^(sony dsc|<(digimax|samsung|kenox)\b.*>|samsung( csc)?|dcim[\\/].*|exif_jpeg_\w+|oplus_\d+)$/i;
/** These are filler only as cameras spell them: a maker's name in capitals, or a phone's code for its mode. */
const NO_CAPTION_AS_SPELT =
  /^(([A-Z\d-]+ ){0,3}(DIGITAL (STILL )?CAMERA|Digital (Still )?Camera)|default|dav|cof|sdr|mde|rpt|raw|nor|ptr|bty|btr|fbt|oznor|hdrpl|qrf|ozedf)$/;

/** What cameras put in the artist and copyright when nobody set them. */
const NO_CREDIT =
  /^([-\s]*|unknown|none|n\/a|picasa|camera owner.*|(copyright|\(c\)|©)[\s,.\d]*|copyright,nikon corporation,\d+)$/i;

export function textOf(value: string | undefined): string | null {
  return value?.split('\0')[0].trim().normalize('NFC') || null;
}

export function captionOf(value: string | undefined): string | null {
  const text = textOf(value);
  return text && !NO_CAPTION.test(text) && !NO_CAPTION_AS_SPELT.test(text) ? text : null;
}

export function creditOf(value: string | undefined): string | null {
  const text = textOf(value);
  return text && !NO_CREDIT.test(text) ? text : null;
}

/** The first of `values` that `read` makes sense of. */
export function firstOf<Value, Read>(values: Value[], read: (value: Value) => Read | null): Read | null {
  return values.map((value) => read(value)).find((found) => found !== null) ?? null;
}

export function positive(value: number | undefined): number | null {
  return value !== undefined && value > 0 && Number.isFinite(value) ? value : null;
}

function offsetOf(text: string | undefined): string | null {
  if (text === 'Z') return '+00:00';
  const [, hours, minutes] = /^([-+](?:0\d|1[0-4])):?([0-5]\d)/.exec(text ?? '') ?? [];
  return hours ? `${hours}:${minutes}` : null;
}

/** The digits are a decimal fraction: `5` and `500` are the same. */
function millisecondsOf(digits: string | undefined): number | null {
  const [fraction] = /^\d{1,3}/.exec(digits?.trim() ?? '') ?? [];
  return fraction ? Number(fraction.padEnd(3, '0')) : null;
}

/** Reads EXIF, IPTC and ISO dates as the wall clock that they are. Zero and impossible dates give nothing. */
export function momentOf(text?: string, offset?: string, subSeconds?: string): Moment | undefined {
  const [, year, month, day, hour, minute = '00', second = '00', fraction, zone] = DATE.exec(textOf(text) ?? '') ?? [];
  // Some phones write the hour after midnight as 24.
  const takenAt = `${year}-${month ?? '01'}-${day ?? '01'}T${hour === '24' ? '00' : (hour ?? '00')}:${minute}:${second}`;
  const isReal = Number(year) >= EARLIEST_YEAR && isRealTime(takenAt);
  if (!isReal || !/^($|Z|[-+]\d\d:?\d\d|: )/.test(zone)) return undefined;
  return {
    takenAt,
    milliseconds: millisecondsOf(fraction ?? subSeconds),
    offset: offsetOf(zone) ?? offsetOf(offset),
    ...(!hour && { dayOnly: true }),
    ...(!day && { precision: month ? 'month' : 'year' }),
  };
}

export function dateOf(dateSource: DateSource, ...stated: Parameters<typeof momentOf>): PhotoDate {
  const moment = momentOf(...stated);
  return moment ? { ...moment, dateSource } : NO_DATE;
}

/** A receiver without a fix writes 0, 0. */
export function positionOf(lat = Number.NaN, lon = Number.NaN): Metadata['gps'] {
  return Math.abs(lat) <= 90 && Math.abs(lon) <= 180 && (lat !== 0 || lon !== 0) ? { lat, lon } : null;
}

export function ratingOf(value: number | undefined): number | null {
  return value !== undefined && value >= -1 && value <= 5 ? Math.round(value) : null;
}

/** Windows writes one to five stars as 1, 25, 50, 75 and 99. Importers write 0 for no rating. */
export function starsOfPercent(percent: number | undefined): number | undefined {
  return percent ? Math.round(percent / 25) + 1 : undefined;
}

/** `NIKON CORPORATION` and `NIKON D90` give `NIKON D90`; `Apple` and `iPhone 5` give `Apple iPhone 5`. */
export function cameraOf(make: string | undefined, model: string | undefined): string | null {
  const company = /[ ,]+(corp(oration)?|co|company|inc|imaging|optical|computer|electronics|camera ag)\b.*/i;
  const maker = textOf(make)?.replace(company, '') ?? null;
  const name = textOf(model);
  if (!maker || !name) return maker ?? name;
  const [firstWord] = name.toLowerCase().split(' ');
  return maker
    .toLowerCase()
    .split(' ')
    .some((word) => firstWord.startsWith(word))
    ? name
    : `${maker} ${name}`;
}

/** A manual lens is recorded as dashes, zeros or a bare number. */
export function lensOf(value: string | undefined): string | null {
  const text = textOf(value);
  return text && !/^([-\d\s]*|0(\.0)? ?mm.*|unknown.*|n\/a|none)$/i.test(text) ? text : null;
}
