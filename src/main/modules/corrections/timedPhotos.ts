// Photos with the time and the position that they have now.
import { parseOffset } from '../../../shared/corrections.ts';
import type { Position } from '../../../shared/places.ts';
import { type Db, EACH } from '../../library/db.ts';

export interface TimedPhoto {
  id: number;
  /** Its wall-clock time in milliseconds, as if that were UTC. */
  time: number;
  /** False for a date that is guessed, or has no time of day. */
  isTimed: boolean;
  /** How far the camera says that its clock was ahead of UTC, in milliseconds. */
  offset: number | undefined;
  /** Its file gives a moment in UTC, so its offset holds whatever a camera's clock was set to. */
  isUtc: boolean;
  gps: Position | null;
}

const SELECT = `SELECT id, taken_at AS takenAt, date_precision AS precision, latitude AS lat, longitude AS lon,
    fields ->> 'offset' AS offset, fields ->> 'zoneGuessed' AS isUtc
  FROM visible_photos CROSS JOIN photo_metadata ON photo_id = id`;

type Row = {
  id: number;
  takenAt: string;
  precision: string;
  lat: number | null;
  lon: number;
  offset: string | null;
  isUtc: number | null;
};

function toTimedPhoto({ id, takenAt, precision, lat, lon, offset, isUtc }: Row): TimedPhoto {
  const seconds = offset === null ? undefined : parseOffset(offset).value;
  return {
    id,
    time: Date.parse(`${takenAt}Z`),
    isTimed: precision === 'time',
    offset: seconds && seconds * 1000,
    isUtc: Boolean(isUtc),
    gps: lat === null ? null : { lat, lon },
  };
}

export const wallClockOf = (time: number) => new Date(time).toISOString().slice(0, 19);

/** In order of time. */
export const timedPhotos = (db: Db, ids: number[]): TimedPhoto[] =>
  db.all<Row>(`${SELECT} WHERE id IN ${EACH} ORDER BY taken_at`, JSON.stringify(ids)).map(toTimedPhoto);

/** Those with a time and a position, in order of time. */
export function placedPhotosBetween(db: Db, from: number, to: number): TimedPhoto[] {
  const sql = `${SELECT} WHERE taken_at BETWEEN ? AND ? || '~' AND latitude IS NOT NULL AND date_precision = 'time' ORDER BY taken_at`;
  return db.all<Row>(sql, wallClockOf(from), wallClockOf(to)).map(toTimedPhoto);
}
