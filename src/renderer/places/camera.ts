// Between Leaflet's views and the engine's areas.
import { type LatLng, type LatLngBounds, type Map as LeafletMap, latLng, latLngBounds, point } from 'leaflet';
import { createContext, useContext } from 'react';
import { MAX_LATITUDE, TILE_SIZE } from '../../shared/mercator.ts';
import { type Area, type Camera, type Position, wrapLongitude } from '../../shared/places.ts';

/** What a map shows. It is a new object after each move. */
export interface MapView {
  map: LeafletMap;
  zoom: number;
  visible: Area;
  /** Wider, so that what is dragged into sight is already there. */
  surroundings: Area;
}

const SURROUNDINGS = 0.3;
/** Without streets there is little to see closer in. */
export const TOWN_ZOOM = 11;

export const MapContext = createContext<MapView | null>(null);
/** For the children of a `BaseMap`. */
export const useMapView = () => useContext(MapContext) as MapView;

function areaOf(bounds: LatLngBounds): Area {
  const isAllRound = bounds.getEast() - bounds.getWest() >= 360;
  // What lies nearer to a pole than the map reaches is drawn on its edge.
  const clamp = (lat: number) => (Math.abs(lat) > MAX_LATITUDE - 0.1 ? Math.sign(lat) * 90 : lat);
  return {
    south: clamp(bounds.getSouth()),
    west: isAllRound ? -180 : wrapLongitude(bounds.getWest()),
    north: clamp(bounds.getNorth()),
    east: isAllRound ? 180 : wrapLongitude(bounds.getEast()),
  };
}

export function viewOf(map: LeafletMap): MapView {
  const pixels = map.getPixelBounds().pad(SURROUNDINGS);
  const around = latLngBounds(map.unproject(pixels.getBottomLeft()), map.unproject(pixels.getTopRight()));
  return { map, zoom: map.getZoom(), visible: areaOf(map.getBounds()), surroundings: areaOf(around) };
}

export function cameraOf(map: LeafletMap): Camera {
  const { lat, lng } = map.getCenter();
  return { lat, lon: wrapLongitude(lng), zoom: map.getZoom() };
}

/** The map repeats to east and west. This is the position in the copy that is in view. */
export function nearestCopy(map: LeafletMap, { lat, lon }: Position): LatLng {
  return latLng(lat, lon + 360 * Math.round((map.getCenter().lng - lon) / 360));
}

/** `margin` is in pixels. */
export function cameraAround(map: LeafletMap, { south, west, north, east }: Area, margin: number): Camera {
  const bounds = latLngBounds([south, west], [north, east < west ? east + 360 : east]);
  const room = map.getSize().divideBy(2);
  const zoom = map.getBoundsZoom(bounds, false, point(Math.min(2 * margin, room.x), Math.min(2 * margin, room.y)));
  const middle = map.project(bounds.getSouthWest(), zoom).add(map.project(bounds.getNorthEast(), zoom)).divideBy(2);
  const { lat, lng } = map.unproject(middle, zoom);
  return { lat, lon: lng, zoom };
}

/** Room for the thumbnails, which stand above their positions. */
export const THUMBNAIL_MARGIN = 76;

const WORLD: Camera = { lat: 30, lon: 10, zoom: 1 };

/** Shows all of a library's or a list's photos, or the world if there are none. */
export function overviewOf(map: LeafletMap, area: Area | null): Camera {
  if (!area) return WORLD;
  const camera = cameraAround(map, area, THUMBNAIL_MARGIN);
  const showsWholeWorld = TILE_SIZE * 2 ** camera.zoom + THUMBNAIL_MARGIN <= map.getSize().x;
  return { lat: camera.lat, lon: showsWholeWorld ? WORLD.lon : camera.lon, zoom: Math.min(camera.zoom, TOWN_ZOOM) };
}

export const allowsMotion = () => !matchMedia('(prefers-reduced-motion: reduce)').matches;

export function moveTo(map: LeafletMap, camera: Camera, animate = allowsMotion()): void {
  map.setView(nearestCopy(map, camera), camera.zoom, { animate });
}

/** The maps that Tessera is moving at this moment, and not the user. */
const adjusting = new WeakSet<LeafletMap>();
export const isAdjusting = (map: LeafletMap) => adjusting.has(map);

/** `move` must not be animated. */
export function adjust(map: LeafletMap, move: () => void): void {
  adjusting.add(map);
  move();
  adjusting.delete(map);
}
