import { keepPreviousData, type Query, QueryClient, queryOptions, useQuery } from '@tanstack/react-query';
import type { CallName, Input, Topic } from '../../shared/contract/index.ts';
import type { Status } from '../../shared/contract/library.ts';
import { engine } from './client.ts';
import { whenStill } from './stillness.ts';

declare module '@tanstack/react-query' {
  interface Register {
    /** A query is fetched again after a change to any of its topics. */
    queryMeta: { topics: Topic[] };
  }
}

export const queryClient = new QueryClient({
  defaultOptions: { queries: { staleTime: Infinity, gcTime: 60_000, retry: false, networkMode: 'always' } },
});

/** By the first word of a call's name. */
const usualTopics: Record<string, Topic[]> = {
  status: ['photos', 'folders'],
  photos: ['photos', 'folders', 'marks'],
  folders: ['photos', 'folders'],
  problems: ['photos', 'folders'],
  tags: ['photos', 'marks'],
  albums: ['photos', 'marks'],
  history: ['folders', 'marks', 'searches'],
  search: ['photos', 'descriptors', 'marks', 'models'],
  duplicates: ['photos', 'descriptors', 'marks'],
  searches: ['searches'],
  settings: ['settings'],
  models: ['models'],
};

export function callOptions<Name extends CallName>(name: Name, input: Input<Name>, topics?: Topic[]) {
  return queryOptions({
    queryKey: [name, input],
    queryFn: () => engine.call(name, input),
    meta: { topics: topics ?? usualTopics[name.split('.')[0]] ?? [] },
  });
}

interface Options {
  topics?: Topic[];
  enabled?: boolean;
  /** Shows the last answer while the one for a new input is on its way. */
  keepPrevious?: boolean;
}

/** The answer to a call that only reads, kept up to date. */
export function useCall<Name extends CallName>(name: Name, input: Input<Name>, options: Options = {}) {
  const { topics, enabled, keepPrevious } = options;
  return useQuery({
    ...callOptions(name, input, topics),
    enabled,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
}

export const statusOptions = callOptions('status', {});

/** One value of the status, which changes several times a second while indexing runs. */
export function useStatus<Value>(select: (status: Status) => Value): Value | undefined {
  return useQuery({ ...statusOptions, select }).data;
}

export const isIndexing = ({ scanning, pending }: Status): boolean => scanning || pending > 0;

const LONG_IMPORT = 200;

/** Background work changes the library without a break, so its refreshes rest longer the larger the library is. */
function restAfter(topics: Topic[]): number {
  const status = queryClient.getQueryData(statusOptions.queryKey);
  const working = status?.progress.some((stage) => !stage.paused);
  const inBackground = topics.every((topic) => topic === 'photos' || topic === 'descriptors' || topic === 'folders');
  if (!status || !working || !inBackground) return 0;
  if (!topics.includes('photos')) return 5000;
  // A few new files show at once. In a long import, a large listing that reloaded as often would hold up every click.
  return Math.min(status.pending > LONG_IMPORT ? 10_000 : 1500, 300 + status.photos / 10);
}

/** Keeps every query in step with the engine, from now on. */
export function followEngine(): void {
  const timers = new Map<Query, { due: number; timer: number }>();

  async function refresh(query: Query, canWait: boolean) {
    if (canWait) await whenStill();
    // A fetch under way may have read the library before the change.
    if (query.state.fetchStatus === 'fetching') await query.promise?.catch(() => {});
    timers.delete(query);
    await queryClient.invalidateQueries({ queryKey: query.queryKey, exact: true }, { cancelRefetch: false });
  }

  engine.onEvent((event) => {
    if (event.type === 'status') queryClient.setQueryData(statusOptions.queryKey, event.status);
    if (event.type !== 'changed') return;
    for (const query of queryClient.getQueryCache().getAll()) {
      const topics = event.topics.filter((topic) => query.meta?.topics.includes(topic));
      const rest = restAfter(topics);
      const due = query.state.dataUpdatedAt + rest;
      const waiting = timers.get(query);
      if (topics.length === 0 || (waiting && waiting.due <= due)) continue;
      clearTimeout(waiting?.timer);
      timers.set(query, {
        due,
        timer: window.setTimeout(() => refresh(query, rest > 0), Math.max(0, due - Date.now())),
      });
    }
  });
}
