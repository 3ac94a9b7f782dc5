import { useLayoutEffect } from 'react';
import type { Camera, Position } from '../../shared/places.ts';
import { BaseMap } from './BaseMap.tsx';
import { moveTo, useMapView } from './camera.ts';
import { Spot } from './Spot.tsx';
import { useStreets } from './streets.tsx';

/** The outlines say most from afar, with a coast or a neighbouring town in sight. */
const ZOOM = { outlines: 7, streets: 14 };

function Follow({ lat, lon, zoom }: Camera) {
  const { map } = useMapView();
  useLayoutEffect(() => moveTo(map, { lat, lon, zoom }, false), [map, lat, lon, zoom]);
  return <Spot position={{ lat, lon }} />;
}

export default function StillMap(position: Position) {
  const [hasStreets] = useStreets();
  const camera = { ...position, zoom: hasStreets ? ZOOM.streets : ZOOM.outlines };
  return (
    <BaseMap label="Where it was taken" isStill start={() => camera}>
      <Follow {...camera} />
    </BaseMap>
  );
}
