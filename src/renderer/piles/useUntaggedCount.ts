import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { engine } from '../engine/client.ts';
import { isIndexing, useCall, useStatus } from '../engine/queries.ts';
import { whenSettled } from '../engine/stillness.ts';

/** How many photos are left to sort. Counted again when the photos or the tags change, but not for a rating. */
export function useUntaggedCount(): number | undefined {
  const photos = useStatus((status) => (isIndexing(status) ? undefined : status.photos));
  const tags = useCall('tags.list', {}).data;
  return useQuery({
    queryKey: ['untagged count', photos, tags],
    async queryFn({ signal }) {
      await whenSettled();
      signal.throwIfAborted();
      return (await engine.call('piles.untagged', { filter: {} })).ids.length;
    },
    enabled: photos !== undefined && tags !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
  }).data;
}
