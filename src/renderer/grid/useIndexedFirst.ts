import { useEffect } from 'react';
import { engine } from '../engine/client.ts';
import { useStatus } from '../engine/queries.ts';
import { useNavigation } from '../navigation/navigation.ts';

/** Photos that are only scrolled past keep their turn. */
const REST_MS = 300;

/** Has the indexing that is under way turn to the open folder, and to the photos from `start` to `end`. */
export function useIndexedFirst(ids?: readonly number[], start = 0, end = 0): void {
  const hasWork = useStatus(({ progress }) => progress.length > 0);
  const folder = useNavigation(({ current }) => current.view.filter.folder);
  useEffect(() => {
    if (!hasWork) return;
    // A failure costs only the order of the work, and the user asked for nothing.
    const tell = () => engine.call('index.prefer', { ids: ids?.slice(start, end) ?? [], folder }).catch(() => {});
    const timer = setTimeout(tell, REST_MS);
    return () => clearTimeout(timer);
  }, [hasWork, folder, ids, start, end]);
}
