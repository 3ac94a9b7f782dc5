// The library by day: how many photos, which is the best, and where they were taken.
import type { Filter } from '../../../shared/contract/browse.ts';
import type { Period } from '../../../shared/contract/years.ts';
import type { Db } from '../../library/db.ts';
import { conditionOf, IS_DAY_KNOWN } from '../../library/filters.ts';
import { refreshPlaces } from '../../library/places.ts';
import type { CountedPlace } from './algorithm/placeNames.ts';
import type { Stop } from './algorithm/trips.ts';

export interface Day {
  day: string;
  photos: number;
  coverId: number;
  merit: number;
}

/**
 * What makes a cover: the user's marks, then being a camera's photo, then a wide shape. The last term breaks ties in a
 * way that is fixed but scattered, since a day's first photo is often of a ticket or a car park.
 */
const MERIT = `32 * favourite + 16 * rating - 64 * damaged + 8 * (type IN ('jpeg', 'heic', 'raw'))
  + 4 * (captured_at IS NOT NULL) + 2 * (width > height AND width < 2 * height) + id * 2654435761 % 1009 / 1009.0`;

/** Oldest first. */
export function listDays(db: Db, filter: Filter): Day[] {
  const { sql, params } = conditionOf(db, filter);
  // SQLite takes the bare `id` from the row that has the maximum.
  return db.all(
    `SELECT substr(taken_at, 1, 10) AS day, count(*) AS photos, id AS coverId, max(${MERIT}) AS merit
     FROM visible_photos AS photos WHERE ${sql} GROUP BY day ORDER BY day`,
    params,
  );
}

/** Among equally marked photos, the cover comes from a day on which many were taken. */
export function periodOf(from: string, to: string, days: Day[]): Period {
  const worth = ({ merit, photos }: Day) => merit + Math.min(3, Math.log10(photos) * 1.5);
  const { coverId } = days.reduce((best, day) => (worth(day) > worth(best) ? day : best));
  return { from, to, photos: days.reduce((sum, { photos }) => sum + photos, 0), coverId };
}

/** Oldest first. A RAW and its JPEG count once, as in a listing. The places must be fresh. */
export function listStops(db: Db): Stop[] {
  const { sql, params } = conditionOf(db, {});
  return db.all(
    `SELECT day, photos, lat, lon, city, region, country FROM (
       SELECT substr(taken_at, 1, 10) AS day, place_id, count(*) AS photos, min(latitude) AS lat, longitude AS lon
       FROM photo_places CROSS JOIN visible_photos AS photos ON id = photo_id
       WHERE latitude IS NOT NULL AND ${sql} AND ${IS_DAY_KNOWN} GROUP BY day, place_id
     ) LEFT JOIN places ON places.id = place_id ORDER BY day`,
    params,
  );
}

const IS_IN_MONTH = `taken_at >= @month AND taken_at < @month || '~'`;

/** Only this month's photos are named for it, so that the timeline never waits for the whole library's. */
export function placesOfMonth(db: Db, filter: Filter, month: string): (CountedPlace & { day: string })[] {
  refreshPlaces(db, db.values(`SELECT id FROM visible_photos WHERE ${IS_IN_MONTH}`, { month }));
  const { sql, params } = conditionOf(db, filter);
  return db.all(
    `SELECT day, count(*) AS photos, city, region, country FROM (
       SELECT id, substr(taken_at, 1, 10) AS day FROM visible_photos AS photos
       WHERE ${IS_IN_MONTH} AND ${sql}
     ) AS taken CROSS JOIN photo_places ON photo_id = taken.id CROSS JOIN places ON places.id = place_id
     GROUP BY day, place_id`,
    { ...params, month },
  );
}
