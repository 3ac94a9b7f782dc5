import type { Position } from '../../shared/places.ts';
import { navigate } from '../navigation/navigation.ts';
import { onDemand } from '../ui/onDemand.tsx';
import styles from './SmallMap.module.css';

const StillMap = onDemand('StillMap', () => import('./StillMap.tsx'));

const OPENING_ZOOM = 12;

/** Where a photo was taken. A click opens Places there. */
export function SmallMap({ position: { lat, lon } }: { position: Position }) {
  return (
    <div className={styles.small}>
      <StillMap lat={lat} lon={lon} />
      <button
        type="button"
        aria-label="Show on the map"
        title="Show on the map"
        onClick={() => navigate({ kind: 'places', filter: {}, camera: { lat, lon, zoom: OPENING_ZOOM } })}
      />
    </div>
  );
}
