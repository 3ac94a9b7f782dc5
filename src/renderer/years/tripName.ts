import type { View } from '../navigation/navigation.ts';

/** The name of the trip that a view lists, if it lists one. */
export function tripNameOf(view: View): string | undefined {
  const trip = view.kind === 'listing' ? view.trip : undefined;
  return trip && trip.from === view.filter.from && trip.to === view.filter.to ? trip.name : undefined;
}
