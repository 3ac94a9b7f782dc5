import { callOptions, queryClient } from '../engine/queries.ts';
import type { PlacesView as View } from '../navigation/navigation.ts';
import { onDemand } from '../ui/onDemand.tsx';
import { useExtent } from './useExtent.ts';

const loadCode = () => import('./PlacesView.tsx');
const PlacesView = onDemand('PlacesView', loadCode);

/** Starts on the slow parts of the first map. A failure will be met again, and shown, if the user opens it. */
export function preparePlaces(): void {
  queryClient.prefetchQuery(callOptions('places.extent', { filter: {} }));
  loadCode().catch(() => {});
}

/** The engine reads the photos' positions while the window loads the map's code. */
export function Places({ view }: { view: View }) {
  useExtent(view.filter);
  return <PlacesView view={view} />;
}
