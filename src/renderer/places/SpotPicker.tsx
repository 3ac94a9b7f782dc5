import type { Position } from '../../shared/places.ts';
import { onDemand } from '../ui/onDemand.tsx';

export interface SpotPickerProps {
  position: Position | null;
  onPick(position: Position): void;
}

/** A map on which a click picks a position. It fills its parent, and follows a position that is set from outside. */
export const SpotPicker = onDemand<SpotPickerProps>('PickingMap', () => import('./PickingMap.tsx'));
