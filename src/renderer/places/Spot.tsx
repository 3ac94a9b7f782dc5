import type { Position } from '../../shared/places.ts';
import styles from './Map.module.css';
import { Pin } from './Pin.tsx';

export function Spot({ position }: { position: Position }) {
  return (
    <Pin position={position}>
      <span className={styles.spot} />
    </Pin>
  );
}
