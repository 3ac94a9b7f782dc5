// Which of a photo's dates wins. Files and sidecars often hold several.

/**
 * Strongest first: `DateTimeOriginal` or Takeout's time; `DateCreated`; `CreateDate`; a maker's block or PNG's
 * `Creation Time`; the file's name; `ModifyDate`.
 */
const DATE_SOURCES = ['original', 'created', 'digitised', 'maker', 'name', 'modified'] as const;
/** The user's correction is laid over all of them. */
export type DateSource = (typeof DATE_SOURCES)[number] | 'corrected';

/** How much of a date is known. */
export const DATE_PRECISIONS = ['year', 'month', 'day', 'time'] as const;
export type DatePrecision = (typeof DATE_PRECISIONS)[number];

export const EARLIEST_YEAR = 1800;

export interface PhotoDate {
  /** Wall-clock time in whole seconds, as `2024-06-01T14:03:00`. */
  takenAt: string | null;
  /** 0 to 999, which orders a burst. */
  milliseconds: number | null;
  offset: string | null;
  dateSource: DateSource | null;
  /** The source gave no time of day, so `takenAt` is midnight. */
  dayOnly?: true;
  /** Of a file's date, only where not even the day is known. */
  precision?: DatePrecision;
  /** The source gave only a moment in UTC, as Takeout does, which is shown in this computer's zone. */
  zoneGuessed?: true;
}

export const NO_DATE: Readonly<PhotoDate> = { takenAt: null, milliseconds: null, offset: null, dateSource: null };

export const precisionOf = ({ precision, dayOnly }: Partial<PhotoDate>): DatePrecision =>
  precision ?? (dayOnly ? 'day' : 'time');

/** No time zone is further than this from UTC. */
const MAX_OFFSET_MS = 14 * 3_600_000;

export const isRealTime = (wallClock: string) => new Date(`${wallClock}Z`).toJSON()?.startsWith(wallClock) === true;

/** Whether `weaker` says the same as `stronger`, and says it more exactly. */
function refines(weaker: PhotoDate, stronger: PhotoDate): boolean {
  if (weaker.takenAt === null || weaker.dayOnly) return false;
  if (stronger.dayOnly) return weaker.takenAt.slice(0, 10) === stronger.takenAt?.slice(0, 10);
  if (!stronger.zoneGuessed || weaker.dateSource === 'modified') return false;
  // A guessed zone gives way to the camera's own clock, unless someone has moved the photo to another day.
  const apart = Date.parse(`${weaker.takenAt}Z`) - Date.parse(`${stronger.takenAt}${stronger.offset}`);
  return Math.abs(apart) <= MAX_OFFSET_MS;
}

/** What release 0.1.0 cached has a date without a source, until the file is read again. */
const sourceOf = ({ takenAt, dateSource }: PhotoDate) => dateSource ?? (takenAt && 'original');

/** Of two dates from the same kind of source, the earlier in the list wins. */
export function strongestDate(dates: PhotoDate[]): PhotoDate {
  const ranked = DATE_SOURCES.flatMap((source) => dates.filter((date) => sourceOf(date) === source));
  const exact = ranked.reduceRight((weaker, stronger) => (refines(weaker, stronger) ? weaker : stronger), NO_DATE);
  const { takenAt, milliseconds, offset, dayOnly, precision, zoneGuessed } = exact;
  const { dateSource } = ranked[0] ?? NO_DATE;
  return {
    takenAt,
    milliseconds,
    offset,
    dateSource,
    ...(dayOnly && { dayOnly }),
    ...(precision && { precision }),
    ...(zoneGuessed && { zoneGuessed }),
  };
}
