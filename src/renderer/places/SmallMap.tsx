import { lazy, Suspense } from 'react';
import type { Position } from '../../shared/places.ts';
import { navigate } from '../navigation/navigation.ts';
import styles from './SmallMap.module.css';

const StillMap = lazy(() => import('./StillMap.tsx'));

const OPENING_ZOOM = 12;

/** Where a photo was taken. A click opens Places there. */
export function SmallMap({ position: { lat, lon } }: { position: Position }) {
  return (
    <div className={styles.small}>
      <Suspense>
        <StillMap lat={lat} lon={lon} />
      </Suspense>
      <button
        type="button"
        aria-label="Show on the map"
        title="Show on the map"
        onClick={() => navigate({ kind: 'places', filter: {}, camera: { lat, lon, zoom: OPENING_ZOOM } })}
      />
    </div>
  );
}
