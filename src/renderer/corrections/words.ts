// Dates and places, in words that claim no more than is known.
import type { Photo } from '../../shared/contract/browse.ts';
import type { Position } from '../../shared/places.ts';
import { countOf, formatDate, formatDateTime, formatMonth } from '../ui/format.ts';

export function describeDate({ takenAt, datePrecision }: Pick<Photo, 'takenAt' | 'datePrecision'>, day = formatDate) {
  if (datePrecision === 'year') return takenAt.slice(0, 4);
  if (datePrecision === 'month') return formatMonth(takenAt);
  return datePrecision === 'guess' ? `${day(takenAt)} (a guess)` : day(takenAt);
}

/** With the time of day, where that is known. */
export const describeMoment = (photo: Pick<Photo, 'takenAt' | 'datePrecision'>) =>
  photo.datePrecision === 'time' ? formatDateTime(photo.takenAt) : describeDate(photo);

const degrees = (value: number, sides: string) => `${Math.abs(value).toFixed(5)}° ${sides[value < 0 ? 1 : 0]}`;

export const describePosition = ({ lat, lon }: Position) => `${degrees(lat, 'NS')}, ${degrees(lon, 'EW')}`;

export function describeInterval(secondsLater: number): string {
  const minutes = Math.round(Math.abs(secondsLater) / 60);
  return minutes === 0 ? 'within a minute' : `${countOf(minutes, 'minute')} ${secondsLater > 0 ? 'later' : 'earlier'}`;
}
