import type { ListedPlace } from '../../../shared/contract/places.ts';
import type { Area } from '../../../shared/places.ts';
import type { Scope } from '../../compute/scope.ts';
import type { Db } from '../../library/db.ts';
import { otherNamesOfCity, otherNamesOfCountry } from '../../library/gazetteer/townNames.ts';
import { isInMask } from '../../library/idSets.ts';
import { refreshPlaces } from '../../library/places.ts';

type Row = Omit<ListedPlace, 'area' | 'otherNames'> & Area & { positions: number };

export function listPlaces(db: Db, { allowed }: Scope): ListedPlace[] {
  refreshPlaces(db);
  return db
    .all<Row>(
      `SELECT city, region, country, found.* FROM (
         SELECT place_id, count(*) AS count, max(photo_id) AS coverId, count(latitude) AS positions,
           min(latitude) AS south, min(longitude) AS west, max(latitude) AS north, max(longitude) AS east
         FROM photo_places WHERE ${isInMask('photo_id', 'allowed')} GROUP BY place_id
       ) AS found JOIN places ON places.id = place_id ORDER BY count DESC, city, region, country`,
      { allowed },
    )
    .map(({ city, region, country, count, coverId, positions, south, west, north, east }) => ({
      ...{ city, region, country, count, coverId },
      otherNames: { city: otherNamesOfCity({ city, country }), country: otherNamesOfCountry(country) },
      area: positions > 0 ? { south, west, north, east } : null,
    }));
}
