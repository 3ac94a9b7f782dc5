import 'leaflet/dist/leaflet.css';
import { Map as LeafletMap } from 'leaflet';
import { type FocusEvent, type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { MAX_LATITUDE, TILE_SIZE } from '../../shared/mercator.ts';
import { type Camera, MAX_MAP_ZOOM } from '../../shared/places.ts';
import { borrowKeys } from '../commands/listen.ts';
import { Background } from './Background.tsx';
import { adjust, allowsMotion, isAdjusting, MapContext, type MapView, viewOf } from './camera.ts';
import styles from './Map.module.css';

interface Props {
  /** The accessible name. */
  label: string;
  /** Asked once, when the map has its size. */
  start(map: LeafletMap): Camera;
  /** It cannot be moved. */
  isStill?: boolean;
  /** After the user has moved it. */
  onMove?(view: MapView): void;
  children?: ReactNode;
}

/** During a long drag, what comes into sight is asked for this often. */
const FOLLOW_MS = 250;

function makeMap(element: HTMLElement, isStill: boolean): LeafletMap {
  const animates = allowsMotion();
  const moves = !isStill;
  return new LeafletMap(element, {
    ...{ zoomControl: false, attributionControl: false, trackResize: false, worldCopyJump: true },
    ...{
      dragging: moves,
      keyboard: moves,
      scrollWheelZoom: moves,
      doubleClickZoom: moves,
      touchZoom: moves,
      boxZoom: moves,
    },
    ...{ zoomAnimation: animates, inertia: animates },
    // The tiles are translucent, so the sea would darken while one fades in over another.
    fadeAnimation: false,
    maxZoom: MAX_MAP_ZOOM,
    maxBounds: [
      [-MAX_LATITUDE, -1e4],
      [MAX_LATITUDE, 1e4],
    ],
    maxBoundsViscosity: 1,
    wheelPxPerZoomLevel: 100,
  });
}

/** The world is never lower than the map. */
const minZoomFor = (element: HTMLElement) => Math.max(1, Math.ceil(Math.log2(element.clientHeight / TILE_SIZE)));

/** A map that needs no network. It fills its parent, and its children learn what it shows from `useMapView`. */
export function BaseMap({ label, start, isStill = false, onMove, children }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<MapView | null>(null);
  const startOf = useEffectEvent(start);
  const moved = useEffectEvent((next: MapView) => onMove?.(next));

  useLayoutEffect(() => {
    const element = container.current as HTMLElement;
    const map = makeMap(element, isStill).setMinZoom(minZoomFor(element));
    const { lat, lon, zoom } = startOf(map);
    map.setView([lat, lon], zoom);
    setView(viewOf(map));

    let followedAt = 0;
    map.on('drag', () => {
      if (performance.now() - followedAt < FOLLOW_MS) return;
      followedAt = performance.now();
      setView(viewOf(map));
    });
    map.on('moveend', () => {
      const next = viewOf(map);
      setView(next);
      if (!isAdjusting(map)) moved(next);
    });
    const observer = new ResizeObserver(() =>
      adjust(map, () => {
        map.invalidateSize();
        const minZoom = minZoomFor(element);
        if (map.getZoom() < minZoom) map.setZoom(minZoom, { animate: false });
        map.setMinZoom(minZoom);
      }),
    );
    observer.observe(element);
    return () => {
      observer.disconnect();
      // Leaflet would go on to finish a zoom under way, and throw on the panes that have gone.
      Object.assign(map, { _animatingZoom: false }).off('drag moveend').remove();
    };
  }, [isStill]);

  // While the map has the focus, the keys that resize the grid's photos zoom it instead.
  const [hasFocus, setHasFocus] = useState(false);
  const map = view?.map;
  useEffect(() => {
    if (hasFocus && map && !isStill) return borrowKeys({ '=': () => map.zoomIn(), '-': () => map.zoomOut() });
  }, [hasFocus, map, isStill]);
  const onFocusChange = ({ type }: FocusEvent) => setHasFocus(type === 'focus');

  return (
    <section className={styles.frame} aria-label={label} onFocus={onFocusChange} onBlur={onFocusChange}>
      <div
        ref={container}
        className={styles.map}
        {...(!isStill && {
          role: 'application',
          'aria-label': 'Move with the arrow keys, and zoom with plus and minus',
        })}
      />
      {view && (
        <MapContext value={view}>
          {/* First, so that the engine finds the photos while the outlines are drawn. */}
          {children}
          <Background />
        </MapContext>
      )}
    </section>
  );
}
