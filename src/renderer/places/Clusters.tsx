import { useEffect, useRef } from 'react';
import type { Filter } from '../../shared/contract/browse.ts';
import type { Cluster } from '../../shared/contract/places.ts';
import { type Area, isInArea, MAX_MAP_ZOOM, placeLabel } from '../../shared/places.ts';
import { useWithoutHidden } from '../culling/rejected.tsx';
import { engine } from '../engine/client.ts';
import { useCall } from '../engine/queries.ts';
import { Thumbnail } from '../grid/Thumbnail.tsx';
import { countOf } from '../ui/format.ts';
import { toastError } from '../ui/toast.tsx';
import { openViewer } from '../viewer/state.ts';
import { cameraAround, moveTo, THUMBNAIL_MARGIN, useMapView } from './camera.ts';
import styles from './Map.module.css';
import { Pin } from './Pin.tsx';
import { useAnnounceThumbnails } from './thumbnails.ts';

/** In degrees, about 50 m. Photos this close were taken on one spot, and zooming would not part them. */
const ONE_SPOT = 0.0005;
/** Takes in the photos on an area's edge, whose positions the map holds rounded. */
const SLACK = 1e-6;

const compact = new Intl.NumberFormat(undefined, { notation: 'compact' });

const isOneSpot = ({ south, west, north, east }: Area) => Math.max(north - south, Math.abs(east - west)) < ONE_SPOT;

async function view({ area: { south, west, north, east }, cover }: Cluster, filter: Filter): Promise<void> {
  const area = {
    south: Math.max(-90, south - SLACK),
    west: Math.max(-180, west - SLACK),
    north: Math.min(90, north + SLACK),
    east: Math.min(180, east + SLACK),
  };
  const { ids } = await engine.call('photos.layout', {
    filter: { ...filter, area },
    sort: { by: 'date', descending: false },
  });
  if (ids.includes(cover.id)) openViewer(ids, cover.id);
}

function labelOf({ count, cover, place }: Cluster): string {
  const where = place && placeLabel({ ...place, region: place.city ? null : place.region });
  return `${count === 1 ? cover.name : countOf(count, 'photo')}${where ? ` ${count === 1 ? 'in' : 'around'} ${where}` : ''}`;
}

/** The photos that the filter lets through, as thumbnails with counts. */
export function Clusters(props: { filter: Filter }) {
  const filter = useWithoutHidden(props.filter);
  const { map, zoom, visible, surroundings: area } = useMapView();
  const { data: clusters, error } = useCall('places.clusters', { filter, area, zoom }, { keepPrevious: true });
  useAnnounceThumbnails(map, clusters);
  useEffect(() => {
    if (error) toastError(error);
  }, [error]);

  // A thumbnail moves along under a pointer that drags the map by it, and so gets a click at the end.
  const pressedAt = useRef({ x: 0, y: 0 });

  function open(cluster: Cluster): void {
    if (isOneSpot(cluster.area) || zoom >= MAX_MAP_ZOOM) {
      view(cluster, filter).catch(toastError);
      return;
    }
    const camera = cameraAround(map, cluster.area, THUMBNAIL_MARGIN);
    // The thumbnail may not outlast the move.
    map.getContainer().focus();
    moveTo(map, { ...camera, zoom: Math.max(camera.zoom, zoom + 1) });
  }

  return clusters?.map((cluster) => (
    <Pin key={cluster.cover.id} position={cluster}>
      <button
        type="button"
        className={styles.cluster}
        aria-label={labelOf(cluster)}
        title={labelOf(cluster)}
        tabIndex={isInArea(visible, cluster.lat, cluster.lon) ? 0 : -1}
        onPointerDown={({ clientX: x, clientY: y }) => {
          pressedAt.current = { x, y };
        }}
        onClick={({ detail: clicks, clientX, clientY }) => {
          const { x, y } = pressedAt.current;
          if (clicks === 0 || (clicks === 1 && Math.hypot(clientX - x, clientY - y) < 5)) open(cluster);
        }}
      >
        <span className={styles.cover}>
          <Thumbnail photo={cluster.cover} />
        </span>
        {cluster.count > 1 && <span className={styles.count}>{compact.format(cluster.count)}</span>}
      </button>
    </Pin>
  ));
}
