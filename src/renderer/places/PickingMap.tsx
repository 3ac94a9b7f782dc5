import type { LatLng, LeafletKeyboardEvent, LeafletMouseEvent } from 'leaflet';
import { Crosshair } from 'lucide-react';
import { useEffect, useEffectEvent, useRef } from 'react';
import { type Position, wrapLongitude } from '../../shared/places.ts';
import { IconButton } from '../ui/Button.tsx';
import { BaseMap } from './BaseMap.tsx';
import { moveTo, overviewOf, TOWN_ZOOM, useMapView } from './camera.ts';
import styles from './Map.module.css';
import { MapButtons } from './MapButtons.tsx';
import { Spot } from './Spot.tsx';
import type { SpotPickerProps } from './SpotPicker.tsx';

/** To about a metre. */
const rounded = (degrees: number) => Number(degrees.toFixed(5));

function Picking({ position, onPick }: SpotPickerProps) {
  const { map } = useMapView();
  const picked = useRef(position);
  function pick({ lat, lng }: LatLng): void {
    const spot: Position = { lat: rounded(lat), lon: rounded(wrapLongitude(lng)) };
    picked.current = spot;
    onPick(spot);
  }

  const onClick = useEffectEvent(({ latlng }: LeafletMouseEvent) => pick(latlng));
  const onKey = useEffectEvent(({ originalEvent: { key } }: LeafletKeyboardEvent) => {
    if (key === 'Enter' || key === ' ') pick(map.getCenter());
  });
  useEffect(() => {
    const handlers = {
      click: (event: LeafletMouseEvent) => onClick(event),
      keydown: (event: LeafletKeyboardEvent) => onKey(event),
    };
    map.on(handlers);
    return () => void map.off(handlers);
  }, [map]);

  const { lat, lon } = position ?? {};
  useEffect(() => {
    if (lat === undefined || lon === undefined || (lat === picked.current?.lat && lon === picked.current.lon)) return;
    picked.current = { lat, lon };
    moveTo(map, { lat, lon, zoom: TOWN_ZOOM }, false);
  }, [map, lat, lon]);

  return (
    <>
      {position && <Spot position={position} />}
      <Crosshair className={styles.crosshair} size={28} />
      <MapButtons>
        <IconButton icon={Crosshair} label="Pick the middle of the map" onPress={() => pick(map.getCenter())} />
      </MapButtons>
    </>
  );
}

export default function PickingMap(props: SpotPickerProps) {
  const { position } = props;
  return (
    <BaseMap label="Map" start={(map) => (position ? { ...position, zoom: TOWN_ZOOM } : overviewOf(map, null))}>
      <Picking {...props} />
    </BaseMap>
  );
}
