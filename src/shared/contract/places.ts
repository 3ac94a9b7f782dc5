import { z } from 'zod';
import { type Area, MAX_MAP_ZOOM, type Place, type Position, type Town } from '../places.ts';
import { area, filterInput, type Photo } from './browse.ts';
import { takes } from './call.ts';

export interface ListedPlace extends Place {
  otherNames: { city: string[]; country: string[] };
  count: number;
  /** The photo that was added last. */
  coverId: number;
  /** Around its photos. Null if none of them has a position. */
  area: Area | null;
}

/** Photos that lie close together at one zoom. It stands where its cover was taken. */
export interface Cluster extends Position {
  count: number;
  cover: Pick<Photo, 'id' | 'name' | 'pictureKey'>;
  place: Place | null;
  area: Area;
}

/** As in web maps: the world is 256 pixels wide at 0, and twice as wide with each step. */
const zoom = z.int().min(0).max(MAX_MAP_ZOOM);

export const placesCalls = {
  /** The places of the photos that the filter lets through, the most photographed first. */
  'places.list': takes({ filter: filterInput }).gives<ListedPlace[]>().reads('photos', 'folders', 'marks'),
  /** How many of them have a position, and the smallest area that holds them all. */
  'places.extent': takes({ filter: filterInput, within: area.optional() })
    .gives<{ count: number; area: Area | null }>()
    .reads('photos', 'folders', 'marks'),
  /** No two overlap on the map. */
  'places.clusters': takes({ filter: filterInput, area, zoom }).gives<Cluster[]>().reads('photos', 'folders', 'marks'),
  /** The towns to name on a map, largest first. */
  'places.towns': takes({ area, zoom }).gives<Town[]>().reads(),
  /** Any of the world's towns by name, best first. A region or country may follow, as in `Paris, Texas`. */
  'places.search': takes({ text: z.string().max(200), limit: z.int().min(1).max(50).default(8) })
    .gives<Town[]>()
    .reads(),
  /** Whether the user has agreed to street tiles, and the server that they come from. */
  'places.streets': takes({}).gives<{ isOn: boolean; host: string }>().reads('settings'),
  /** The desktop app adds `proxy` from the system's settings. */
  'places.setStreets': takes({ on: z.boolean(), proxy: z.url().optional() }).gives<void>().acts(),
};
