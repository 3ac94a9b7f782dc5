import { useEffect } from 'react';
import type { DuplicateGroup, ReasonToKeep } from '../../shared/contract/duplicates.ts';
import { DWELL_MS } from '../comparison/Card.tsx';
import { callOptions, queryClient, useCall } from '../engine/queries.ts';
import { useDebounced } from '../ui/useDebounced.ts';

export interface ProvedGroup extends DuplicateGroup {
  /** Why each copy that is not spare starts as kept. */
  reasons: Record<number, ReasonToKeep>;
  isProving: boolean;
}

export const reasonLabels: Record<ReasonToKeep, string> = {
  differs: 'Differs',
  linked: 'A link leads to it',
  original: 'Camera original',
  'more-pictures': 'Holds more than this picture',
  'more-channels': 'Transparency or more colours',
  motion: 'Has its own movie',
  metadata: 'Has its own caption, date or place',
  larger: 'More pixels',
  'reduced-page': 'Check the small print',
  finer: 'Less compressed',
  damaged: 'Damaged',
  unread: 'Not compared',
};

/** The group with the result of its proof, until which no copy is spare. The next group is proved meanwhile. */
export function useProof(group: DuplicateGroup, next: DuplicateGroup | undefined): ProvedGroup {
  const { ids, kind } = group;
  const key = ids.join();
  const dweltOn = useDebounced(key, DWELL_MS);

  const isCopy = kind === 'copy';
  const { data: proof, error } = useCall('duplicates.prove', { ids }, { enabled: isCopy && dweltOn === key });
  useEffect(() => {
    if (proof && next) queryClient.prefetchQuery(callOptions('duplicates.prove', { ids: next.ids }));
  }, [proof, next]);

  // The photos keep their order, so that none moves under the pointer.
  return isCopy && proof
    ? { ...group, ...proof, ids, isProving: false }
    : { ...group, reasons: {}, isProving: isCopy && !error };
}
