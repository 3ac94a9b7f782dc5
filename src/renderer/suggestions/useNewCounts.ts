import { useQuery } from '@tanstack/react-query';
import { engine } from '../engine/client.ts';
import { callOptions, useStatus } from '../engine/queries.ts';
import { whenSettled } from '../engine/stillness.ts';

async function countNew() {
  await whenSettled();
  return engine.call('suggestions.countNew', {});
}

/** Returns a look-up of how many new suggestions each tag has. They are counted once an import has ended. */
export function useNewCounts(): (tagId: number) => number {
  const isIdle = useStatus(({ progress }) => progress.every(({ paused }) => paused));
  const { data } = useQuery({
    ...callOptions('suggestions.countNew', {}),
    queryFn: countNew,
    enabled: isIdle === true,
  });
  return (id) => data?.find(({ tagId }) => tagId === id)?.photos ?? 0;
}
