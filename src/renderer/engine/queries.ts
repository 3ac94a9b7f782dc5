import { keepPreviousData, QueryClient, queryOptions, useQuery } from '@tanstack/react-query';
import type { Input, QueryName, Topic } from '../../shared/contract/index.ts';
import type { Status } from '../../shared/contract/library.ts';
import { engine } from './client.ts';
import { callTraits } from './traits.ts';

declare module '@tanstack/react-query' {
  interface Register {
    /** A query is fetched again after a change to any of its topics. */
    queryMeta: { topics: Topic[] };
  }
}

export const queryClient = new QueryClient({
  defaultOptions: { queries: { staleTime: Infinity, gcTime: 60_000, retry: false, networkMode: 'always' } },
});

/** `topics` narrows those of the contract, where the input rules some out. */
export function callOptions<Name extends QueryName>(name: Name, input: Input<Name>, topics?: Topic[]) {
  return queryOptions({
    queryKey: [name, input],
    queryFn: () => engine.call(name, input),
    meta: { topics: topics ?? callTraits[name].topics ?? [] },
  });
}

interface Options {
  topics?: Topic[];
  enabled?: boolean;
  /** Shows the last answer while the one for a new input is on its way. */
  keepPrevious?: boolean;
}

/** The answer to a call that only reads, kept up to date. */
export function useCall<Name extends QueryName>(name: Name, input: Input<Name>, options: Options = {}) {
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
