import type { PlacesView as View } from '../navigation/navigation.ts';
import { onDemand } from '../ui/onDemand.tsx';
import { useExtent } from './useExtent.ts';

const PlacesView = onDemand('PlacesView', () => import('./PlacesView.tsx'));

/** The engine reads the photos' positions while the window loads the map's code. */
export function Places({ view }: { view: View }) {
  useExtent(view.filter);
  return <PlacesView view={view} />;
}
