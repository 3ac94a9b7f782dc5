import { useQuery } from '@tanstack/react-query';
import { type Coords, GridLayer, type Map as LeafletMap } from 'leaflet';
import { useEffect, useMemo, useState } from 'react';
import { queryClient, useCall } from '../engine/queries.ts';
import { useMapView } from './camera.ts';
import { drawOutlines } from './drawOutlines.ts';
import { Labels } from './Labels.tsx';
import styles from './Map.module.css';
import { loadCoarseOutlines, loadFineCoasts, loadMediumOutlines, type Outlines } from './outlines.ts';
import { streetLayer } from './streetLayer.ts';

/** The coarse outlines are small enough to show at once. Finer ones replace them when the zoom calls for it. */
const MEDIUM_FROM_ZOOM = 3;
const FINE_FROM_ZOOM = 6;
const KEEP = { gcTime: Infinity, structuralSharing: false };
const coarseOutlines = { queryKey: ['outlines'], queryFn: loadCoarseOutlines, ...KEEP };
// This file is loaded for a map that is about to show. The outlines are read while the engine finds its photos.
void queryClient.prefetchQuery(coarseOutlines);

function useOutlineLayer(map: LeafletMap, zoom: number): Outlines | undefined {
  const coarse = useQuery(coarseOutlines).data;
  const wantsMedium = coarse !== undefined && zoom >= MEDIUM_FROM_ZOOM;
  const medium = useQuery({
    queryKey: ['finer outlines'],
    queryFn: loadMediumOutlines,
    enabled: wantsMedium,
    ...KEEP,
  }).data;
  const wantsFine = medium !== undefined && zoom >= FINE_FROM_ZOOM;
  const fine = useQuery({ queryKey: ['coasts'], queryFn: loadFineCoasts, enabled: wantsFine, ...KEEP }).data;
  const layer = useMemo(() => {
    if (!coarse) return undefined;
    const outlinesAt = (z: number) => ({
      ...coarse,
      ...(z >= MEDIUM_FROM_ZOOM && medium),
      ...(z >= FINE_FROM_ZOOM && fine),
    });
    const createTile = (tile: Coords) => drawOutlines(outlinesAt(tile.z), tile);
    return Object.assign(new GridLayer({ zIndex: 1, updateWhenIdle: false }), { createTile });
  }, [coarse, medium, fine]);
  useEffect(() => {
    layer?.addTo(map);
    return () => void layer?.remove();
  }, [map, layer]);
  return medium ?? coarse;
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
