import type { Filter } from '../../shared/contract/browse.ts';
import type { Area } from '../../shared/places.ts';
import { useWithoutHidden } from '../culling/rejected.tsx';
import { useCall } from '../engine/queries.ts';

/** How many photos a map shows, and where they lie. */
export const useExtent = (filter: Filter, within?: Area) =>
  useCall('places.extent', { filter: useWithoutHidden(filter), within }, { keepPrevious: true });
