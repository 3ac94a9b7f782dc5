import { mercatorY } from '../../../shared/mercator.ts';
import type { Db } from '../../library/db.ts';
import { refreshPlaces } from '../../library/places.ts';
import type { Points } from './algorithm/clusters.ts';

/** SQLite writes whole numbers as text several times faster than fractions. This keeps a centimetre. */
const UNITS_PER_DEGREE = 1e7;

function readPoints(db: Db): Points {
  const [ids, lats, lons]: number[][] = JSON.parse(
    db.value(
      `SELECT json_array(json_group_array(photo_id), json_group_array(CAST(round(latitude * ${UNITS_PER_DEGREE}) AS INTEGER)),
         json_group_array(CAST(round(longitude * ${UNITS_PER_DEGREE}) AS INTEGER))) FROM photo_places WHERE latitude IS NOT NULL`,
    ) as string,
  );
  const [lat, lon] = [lats, lons].map((units) => new Float64Array(units).map((unit) => unit / UNITS_PER_DEGREE));
  return { ids: new Int32Array(ids), lat, lon, y: lat.map(mercatorY) };
}

/** Every position in the library, kept until it changes. */
export function pointCache(db: Db): () => Points {
  let known: { points: Points; revision: number } | undefined;
  return () => {
    const revision = db.revision('photos', 'marks');
    refreshPlaces(db);
    if (known?.revision !== revision) known = { points: readPoints(db), revision };
    return known.points;
  };
}
