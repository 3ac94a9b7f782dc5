import { useEffect, useState } from 'react';
import { DOUBLE_CLICK_MS } from '../ui/doubleClick.ts';

/**
 * Lets one gesture settle one group. The group that follows a settled one cannot be settled before the user has
 * had time to see it, or has acted on it in another way.
 */
export function useSettling(groupKey: string) {
  const [state, setState] = useState<{ settled: string; isWorking: boolean }>();
  useEffect(() => {
    if (!state || state.isWorking) return;
    const timer = setTimeout(() => setState(undefined), DOUBLE_CLICK_MS);
    return () => clearTimeout(timer);
  }, [state]);

  const isBusy = state !== undefined && (state.isWorking || state.settled !== groupKey);
  return {
    isBusy,
    async settle(work: () => Promise<unknown>) {
      if (isBusy) return;
      setState({ settled: groupKey, isWorking: true });
      await work().finally(() => setState({ settled: groupKey, isWorking: false }));
    },
    noteSeen: () => setState((now) => (now?.isWorking ? now : undefined)),
  };
}
