import { useLayoutEffect } from 'react';
import { type Area, type Camera, type Position, wrapLongitude } from '../../shared/places.ts';
import { useCall } from '../engine/queries.ts';
import { BaseMap } from './BaseMap.tsx';
import { moveTo, useMapView } from './camera.ts';
import { Spot } from './Spot.tsx';
import { useStreets } from './streets.tsx';

/** The outlines say most from afar, with a coast or a neighbouring town in sight. At sea that takes further still. */
const ZOOM = { remote: 3, outlines: 7, streets: 14 };

function degreeAround({ lat, lon }: Position): Area {
  const [west, east] = [lon - 1, lon + 1].map(wrapLongitude);
  return { south: Math.max(-90, lat - 1), west, north: Math.min(90, lat + 1), east };
}

function Follow({ lat, lon, zoom }: Camera) {
  const { map } = useMapView();
  useLayoutEffect(() => moveTo(map, { lat, lon, zoom }, false), [map, lat, lon, zoom]);
  return <Spot position={{ lat, lon }} />;
}

export default function StillMap(position: Position) {
  const [hasStreets] = useStreets();
  const towns = useCall(
    'places.towns',
    { area: degreeAround(position), zoom: ZOOM.streets },
    { keepPrevious: true },
  ).data;
  if (!towns) return null;
  const camera = { ...position, zoom: towns.length === 0 ? ZOOM.remote : hasStreets ? ZOOM.streets : ZOOM.outlines };
  return (
    <BaseMap label="Where it was taken" isStill start={() => camera}>
      <Follow {...camera} />
    </BaseMap>
  );
}
