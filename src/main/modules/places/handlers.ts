import type { placesCalls } from '../../../shared/contract/places.ts';
import { largestTowns, searchTowns } from '../../library/gazetteer/index.ts';
import { getPhotos } from '../../library/listing.ts';
import { placesOf } from '../../library/places.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { clusterPoints, extentOf } from './algorithm/clusters.ts';
import { listPlaces } from './listPlaces.ts';
import { pointCache } from './points.ts';
import { streetTiles } from './streets.ts';

const MAX_TOWNS = 250;

/** Five million people at zoom 3, and a quarter of that with each step. From zoom 11 on, districts are named too. */
const minPopulationAt = (zoom: number) => (zoom >= 11 ? 0 : 5e6 / 4 ** (zoom - 3));

export function placesHandlers(context: EngineContext): HandlersOf<typeof placesCalls> {
  const { db, scopeOf } = context;
  const streets = context.shared(streetTiles);
  const currentPoints = pointCache(db);
  return {
    'places.list': ({ filter }) => listPlaces(db, scopeOf(filter)),
    'places.extent': ({ filter, within }) => extentOf(currentPoints(), scopeOf(filter).allowed, within),
    'places.clusters'({ filter, area, zoom }) {
      const points = currentPoints();
      const clusters = clusterPoints(points, scopeOf(filter).allowed, area, zoom);
      const coverIds = clusters.map(({ cover }) => points.ids[cover]);
      const covers = new Map(getPhotos(db, coverIds).map(({ id, name, pictureKey }) => [id, { id, name, pictureKey }]));
      const placeOf = placesOf(db, coverIds);
      return clusters.flatMap(({ cover: point, count, area }) => {
        const cover = covers.get(points.ids[point]);
        if (!cover) return [];
        return { lat: points.lat[point], lon: points.lon[point], count, area, cover, place: placeOf(cover.id).place };
      });
    },
    'places.towns': ({ area, zoom }) => largestTowns(area, minPopulationAt(zoom), MAX_TOWNS),
    'places.search': ({ text, limit }) => searchTowns(text, limit),
    'places.streets': () => streets.state(),
    'places.setStreets': ({ on, proxy }) => streets.turn(on, proxy),
  };
}
