import type { Filter } from '../../../shared/contract/browse.ts';
import type { ListedPlace } from '../../../shared/contract/places.ts';
import type { Area } from '../../../shared/places.ts';
import type { Db } from '../../library/db.ts';
import { conditionOf } from '../../library/filters.ts';
import { refreshPlaces } from '../../library/places.ts';

type Row = Omit<ListedPlace, 'area'> & Area & { positions: number };

export function listPlaces(db: Db, filter: Filter): ListedPlace[] {
  refreshPlaces(db);
  const { sql, params } = conditionOf(db, filter);
  return db
    .all<Row>(
      `SELECT city, region, country, found.* FROM (
         SELECT place_id, count(*) AS count, max(photos.id) AS coverId, count(latitude) AS positions,
           min(latitude) AS south, min(longitude) AS west, max(latitude) AS north, max(longitude) AS east
         FROM photo_places CROSS JOIN visible_photos AS photos ON photos.id = photo_places.photo_id WHERE ${sql} GROUP BY place_id
       ) AS found JOIN places ON places.id = place_id ORDER BY count DESC, city, region, country`,
      params,
    )
    .map(({ city, region, country, count, coverId, positions, south, west, north, east }) => ({
      ...{ city, region, country, count, coverId },
      area: positions > 0 ? { south, west, north, east } : null,
    }));
}
