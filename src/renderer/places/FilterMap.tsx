import type { Map as LeafletMap } from 'leaflet';
import { X } from 'lucide-react';
import { type RefObject, useEffect, useRef } from 'react';
import type { Filter } from '../../shared/contract/browse.ts';
import type { Area } from '../../shared/places.ts';
import { changeFilter } from '../navigation/navigation.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { IconButton } from '../ui/Button.tsx';
import { BaseMap } from './BaseMap.tsx';
import { Clusters } from './Clusters.tsx';
import { adjust, cameraAround, moveTo, overviewOf, useMapView } from './camera.ts';
import { MapButtons } from './MapButtons.tsx';
import styles from './Places.module.css';
import { useExtent } from './useExtent.ts';

interface Framing {
  /** The filter's. */
  area: Area | undefined;
  /** Of the photos that the rest of the filter lets through. */
  extent: Area | null;
}

/** A negative margin, so that rounding does not send a map that once showed this very area a step further out. */
const cameraFor = (map: LeafletMap, { area, extent }: Framing) =>
  area ? cameraAround(map, area, -2) : overviewOf(map, extent);

/** Moves the map when the filter is changed elsewhere, as by Back or by taking its chip off. */
function Follow({ area, extent, ownArea }: Framing & { ownArea: RefObject<Area | undefined> }) {
  const { map } = useMapView();
  useEffect(() => {
    if (area && area === ownArea.current) return;
    ownArea.current = area;
    adjust(map, () => moveTo(map, cameraFor(map, { area, extent }), false));
  }, [map, area, extent, ownArea]);
  return null;
}

/** A map above a list or a search. Once the user moves it, what it shows is part of the filter. */
export default function FilterMap({ filter: { area, ...others } }: { filter: Filter }) {
  const extent = useExtent(others).data;
  const ownArea = useRef<Area>(undefined);
  return (
    <div className={styles.filterMap}>
      {extent && (
        <BaseMap
          label="Map"
          start={(map) => cameraFor(map, { area, extent: extent.area })}
          onMove={({ visible }) => {
            ownArea.current = visible;
            changeFilter({ area: visible });
          }}
        >
          <Follow area={area} extent={extent.area} ownArea={ownArea} />
          <Clusters filter={others} />
          {!area && (
            <p className={styles.hint}>
              {extent.count > 0 ? 'Move the map to see only the photos in view' : 'None of these photos has a position'}
            </p>
          )}
          <MapButtons>
            <IconButton icon={X} label="Close the map" onPress={() => usePreferences.setState({ showsMap: false })} />
          </MapButtons>
        </BaseMap>
      )}
    </div>
  );
}
