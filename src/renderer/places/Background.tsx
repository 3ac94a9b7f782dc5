import { useQuery } from '@tanstack/react-query';
import { type Coords, GridLayer, type Map as LeafletMap } from 'leaflet';
import { useEffect, useMemo, useState } from 'react';
import { useCall } from '../engine/queries.ts';
import { useMapView } from './camera.ts';
import { drawOutlines } from './drawOutlines.ts';
import { Labels } from './Labels.tsx';
import styles from './Map.module.css';
import { loadCoarseOutlines, loadFineCoasts, type Outlines } from './outlines.ts';
import { streetLayer } from './streetLayer.ts';

const FINE_FROM_ZOOM = 6;
const KEEP = { gcTime: Infinity, structuralSharing: false };

function useOutlineLayer(map: LeafletMap, zoom: number): Outlines | undefined {
  const coarse = useQuery({ queryKey: ['outlines'], queryFn: loadCoarseOutlines, ...KEEP }).data;
  const enabled = coarse !== undefined && zoom >= FINE_FROM_ZOOM;
  const fine = useQuery({ queryKey: ['coasts'], queryFn: loadFineCoasts, enabled, ...KEEP }).data;
  const layer = useMemo(() => {
    if (!coarse) return undefined;
    const createTile = (tile: Coords) => drawOutlines(tile.z < FINE_FROM_ZOOM ? coarse : { ...coarse, ...fine }, tile);
    return Object.assign(new GridLayer({ zIndex: 1, updateWhenIdle: false }), { createTile });
  }, [coarse, fine]);
  useEffect(() => {
    layer?.addTo(map);
    return () => void layer?.remove();
  }, [map, layer]);
  return coarse;
}

function useStreetLayer(map: LeafletMap): 'off' | 'on' | 'failing' {
  const isOn = useCall('places.streets', {}).data?.isOn;
  const [isFailing, setFailing] = useState(false);
  useEffect(() => {
    if (!isOn) return;
    const layer = streetLayer(setFailing).addTo(map);
    return () => void layer.remove();
  }, [map, isOn]);
  return !isOn ? 'off' : isFailing ? 'failing' : 'on';
}

/** The bundled outlines and names, and over them the streets if the user has agreed to those. */
export function Background() {
  const { map, zoom } = useMapView();
  const outlines = useOutlineLayer(map, zoom);
  const streets = useStreetLayer(map);
  return (
    <>
      {streets !== 'on' && <Labels countries={outlines?.countries} />}
      <p className={styles.credit}>
        <span role="status">{streets === 'failing' && 'The streets did not load. '}</span>
        {streets === 'off' ? 'Natural Earth · GeoNames' : '© OpenStreetMap contributors'}
      </p>
    </>
  );
}
