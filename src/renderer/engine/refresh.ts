// Keeps every query in step with the engine, without letting background work crowd out the user.
import type { Query } from '@tanstack/react-query';
import type { Topic } from '../../shared/contract/index.ts';
import type { Status } from '../../shared/contract/library.ts';
import { engine } from './client.ts';
import { queryClient, statusOptions } from './queries.ts';
import { whenStill } from './stillness.ts';

const LONG_IMPORT = 200;
/** The event that tells of a change may come this long after the answer to the call that made it. */
const IMMEDIATE_MS = 1000;

/** Background work changes the library without a break, so its refreshes are delayed longer the larger the library is. */
function refreshDelay(topics: Topic[]): number {
  const status = queryClient.getQueryData(statusOptions.queryKey);
  const working = status?.progress.some((stage) => !stage.paused);
  const inBackground = topics.every((topic) => topic === 'photos' || topic === 'descriptors' || topic === 'folders');
  if (!status || !working || !inBackground) return 0;
  if (!topics.includes('photos')) return 5000;
  // A few new files show at once. In a long import, a large listing that reloaded as often would hold up every click.
  return Math.min(status.pending > LONG_IMPORT ? 10_000 : 1500, 300 + status.photos / 10);
}

/** An answer that is still on its way may be older, and nothing would correct it. */
function showStatus(status: Status): void {
  const { queryKey } = statusOptions;
  queryClient.cancelQueries({ queryKey });
  queryClient.setQueryData(queryKey, status);
}

class Refresher {
  readonly #timers = new Map<Query, { due: number; timer: number }>();
  #immediateUntil = 0;

  followEngine(): void {
    engine.onEvent((event) => {
      if (event.type === 'status') showStatus(event.status);
      if (event.type !== 'changed') return;
      for (const query of queryClient.getQueryCache().getAll()) {
        const topics = event.topics.filter((topic) => query.meta?.topics.includes(topic));
        if (topics.length > 0) this.#schedule(query, Date.now() < this.#immediateUntil ? 0 : refreshDelay(topics));
      }
    });
  }

  /** The user has just added or removed photos. Events do not tell that from indexing, but it must show at once. */
  refreshAtOnce(): void {
    this.#immediateUntil = Date.now() + IMMEDIATE_MS;
    for (const query of this.#timers.keys()) this.#schedule(query, 0);
  }

  #schedule(query: Query, delay: number): void {
    const due = query.state.dataUpdatedAt + delay;
    const waiting = this.#timers.get(query);
    if (waiting && waiting.due <= due) return;
    clearTimeout(waiting?.timer);
    const timer = window.setTimeout(() => this.#refresh(query, delay > 0), Math.max(0, due - Date.now()));
    this.#timers.set(query, { due, timer });
  }

  async #refresh(query: Query, canWait: boolean): Promise<void> {
    if (canWait) await whenStill();
    // A fetch under way may have read the library before the change.
    if (query.state.fetchStatus === 'fetching') await query.promise?.catch(() => {});
    this.#timers.delete(query);
    await queryClient.invalidateQueries({ queryKey: query.queryKey, exact: true }, { cancelRefetch: false });
  }
}

export const refresher = new Refresher();
