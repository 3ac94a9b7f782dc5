import { bounds, type Point } from 'leaflet';
import { TILE_SIZE } from '../../shared/mercator.ts';
import type { Position } from '../../shared/places.ts';
import { useCall } from '../engine/queries.ts';
import { type MapView, nearestCopy, useMapView } from './camera.ts';
import styles from './Map.module.css';
import type { CountryLabel } from './outlines.ts';
import { Pin } from './Pin.tsx';
import { THUMBNAIL_REACH, useThumbnailsOn } from './thumbnails.ts';

interface Label extends Position {
  name: string;
  kind: 'country' | 'city' | 'town';
}

/** In pixels, with generous room between labels. */
const LETTER_WIDTH = 7;
const LINE = 16;
const GAP = { x: 28, y: 38 };
const CITY_POPULATION = 500_000;
const TOWNS_FROM_ZOOM = 4;
const COUNTRIES_UP_TO_ZOOM = 6;

/** Earlier labels go before later ones. */
function withoutOverlaps({ map }: MapView, labels: Label[]): Label[] {
  // A map that cannot be moved has no use for half a name at its edge.
  const isStill = !map.dragging.enabled();
  const near = map.getPixelBounds().pad(isStill ? 0 : 0.3);
  const placed: { label: Label; x: number; y: number; half: number }[] = [];
  for (const label of labels) {
    const { x, y } = map.project(nearestCopy(map, label));
    const half = (label.name.length * LETTER_WIDTH) / 2;
    const isClear = placed.every(
      (other) => Math.abs(other.y - y) > GAP.y || Math.abs(other.x - x) > half + other.half + GAP.x,
    );
    const isNear = isStill
      ? near.contains(bounds([x - half, y - LINE], [x + half, y + 2 * LINE]))
      : near.contains([x, y]);
    if (isClear && isNear) placed.push({ label, x, y, half });
  }
  return placed.map(({ label }) => label);
}

/** A still map has the photo's spot in its middle, which would hide the name of a town just north of it. */
function isUnderSpot({ map }: MapView, label: Label): boolean {
  if (map.dragging.enabled()) return false;
  const { x, y } = map.project(map.getCenter()).subtract(map.project(nearestCopy(map, label)));
  return y > 2 && y < 2 * LINE && Math.abs(x) < (label.name.length * LETTER_WIDTH + LINE) / 2;
}

const pixelsAcross = ({ size }: CountryLabel, zoom: number) => size * TILE_SIZE * 2 ** zoom;

/** A name that a thumbnail would cover goes below it. Where that would take it out of its country, it is left out. */
function clearOfThumbnails({ map, zoom }: MapView, country: CountryLabel, thumbnails: Point[]): Label | [] {
  const { x, y: middle } = map.project(nearestCopy(map, country));
  const reach = THUMBNAIL_REACH.sideways + (country.name.length * LETTER_WIDTH) / 2;
  let y = middle;
  for (const tip of thumbnails.filter((each) => Math.abs(each.x - x) < reach).sort((a, b) => a.y - b.y))
    if (y > tip.y - THUMBNAIL_REACH.up - LINE / 2) y = Math.max(y, tip.y + LINE / 2);
  if (y - middle > pixelsAcross(country, zoom) / 2) return [];
  return { ...country, kind: 'country', ...(y > middle && { lat: map.unproject([x, y]).lat }) };
}

/** The names of the countries and towns in view. */
export function Labels({ countries = [] }: { countries?: CountryLabel[] }) {
  const view = useMapView();
  const { map, zoom, surroundings: area } = view;
  const thumbnails = useThumbnailsOn(map).map((position) => map.project(nearestCopy(map, position)));
  const enabled = zoom >= TOWNS_FROM_ZOOM;
  const towns = useCall('places.towns', { area, zoom }, { keepPrevious: true, enabled }).data;
  const fits = (country: CountryLabel) => pixelsAcross(country, zoom) > (country.name.length * LETTER_WIDTH) / 2.5;
  const labels = withoutOverlaps(view, [
    ...(enabled && towns ? towns : []).map(
      ({ city, lat, lon, population }): Label => ({
        name: city ?? '',
        lat,
        lon,
        kind: population >= CITY_POPULATION ? 'city' : 'town',
      }),
    ),
    ...(zoom <= COUNTRIES_UP_TO_ZOOM ? countries : [])
      .filter(fits)
      .flatMap((country) => clearOfThumbnails(view, country, thumbnails)),
  ]);
  return labels.map((label) => (
    <Pin key={`${label.name} ${label.lat}`} position={label} isLabel>
      <span className={styles[label.kind]} data-above={isUnderSpot(view, label) || undefined} aria-hidden>
        {label.name}
      </span>
    </Pin>
  ));
}
