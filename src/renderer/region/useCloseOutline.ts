import { useQuery } from '@tanstack/react-query';
import pLimit from 'p-limit';
import type { Match, Rect } from '../../shared/contract/query.ts';
import type { PatternQuery } from '../../shared/contract/regions.ts';
import { engine } from '../engine/client.ts';

/** A result that is scrolled past or replaced sooner, as during a drag, costs no run of the model. */
const REST_MS = 200;
/** Leaves a worker free for the next search. */
const inTurn = pLimit(1);

/** A match's rectangle, which improves once the model has looked again. `query` is given where it can improve. */
export function useCloseOutline({ id, rect }: Match, query: PatternQuery | undefined): Rect | undefined {
  const { data } = useQuery({
    queryKey: ['outline', query, id, rect],
    meta: { topics: [] },
    enabled: query !== undefined && rect !== undefined,
    async queryFn({ signal }) {
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
      return inTurn(async () => {
        signal.throwIfAborted();
        return query && rect ? engine.call('regions.outline', { query, matches: [{ photoId: id, rect }] }) : [];
      });
    },
  });
  return data?.[0] ?? rect;
}
