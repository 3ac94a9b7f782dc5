import { lazy, Suspense } from 'react';
import type { Position } from '../../shared/places.ts';

const PickingMap = lazy(() => import('./PickingMap.tsx'));

export interface SpotPickerProps {
  position: Position | null;
  onPick(position: Position): void;
}

/** A map on which a click picks a position. It fills its parent, and follows a position that is set from outside. */
export function SpotPicker(props: SpotPickerProps) {
  return (
    <Suspense>
      <PickingMap {...props} />
    </Suspense>
  );
}
