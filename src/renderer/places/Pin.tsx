import { divIcon, marker } from 'leaflet';
import { type ReactNode, useLayoutEffect, useState } from 'react';
import { createPortal } from 'react-dom';
import type { Position } from '../../shared/places.ts';
import { nearestCopy, useMapView } from './camera.ts';

/** Holds its children at a position of the map. A label lies below all other pins. */
export function Pin({ position, isLabel, children }: { position: Position; isLabel?: boolean; children: ReactNode }) {
  const { map } = useMapView();
  const { lat, lng } = nearestCopy(map, position);
  const [element] = useState(() => document.createElement('div'));
  useLayoutEffect(() => {
    const icon = divIcon({ html: element, className: '', iconSize: [0, 0] });
    const pane = isLabel ? 'shadowPane' : 'markerPane';
    const pin = marker([lat, lng], { icon, pane, interactive: false, keyboard: false }).addTo(map);
    return () => void pin.remove();
  }, [map, element, lat, lng, isLabel]);
  return createPortal(children, element);
}
