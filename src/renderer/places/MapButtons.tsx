import { Minus, Plus, Route } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/Button.tsx';
import { useMapView } from './camera.ts';
import styles from './Map.module.css';
import { useStreets } from './streets.tsx';

export function MapButtons({ children }: { children?: ReactNode }) {
  const { map } = useMapView();
  const [hasStreets, turnStreets] = useStreets();
  return (
    <div className={styles.buttons}>
      <IconButton icon={Plus} label="Zoom the map in" shortcut="=" onPress={() => map.zoomIn()} />
      <IconButton icon={Minus} label="Zoom the map out" shortcut="-" onPress={() => map.zoomOut()} />
      <IconButton icon={Route} label="Streets" isOn={hasStreets} onPress={() => turnStreets(!hasStreets)} />
      {children}
    </div>
  );
}
