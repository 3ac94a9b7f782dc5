// Where a map's thumbnails stand, so that the names of countries can keep clear of them.
import type { Map as LeafletMap } from 'leaflet';
import { useEffect } from 'react';
import { create } from 'zustand';
import type { Position } from '../../shared/places.ts';

/** In pixels from its position, with its count. The sizes are those of `.cluster` in Map.module.css. */
export const THUMBNAIL_REACH = { sideways: 35, up: 70 };

const NONE: readonly Position[] = [];

/** Only one map at a time shows thumbnails. */
const useShown = create<{ map?: LeafletMap; positions: readonly Position[] }>(() => ({ positions: NONE }));

export function useAnnounceThumbnails(map: LeafletMap, positions = NONE): void {
  useEffect(() => {
    useShown.setState({ map, positions });
    return () => useShown.setState({ positions: NONE }, true);
  }, [map, positions]);
}

export const useThumbnailsOn = (map: LeafletMap) => useShown((shown) => (shown.map === map ? shown.positions : NONE));
