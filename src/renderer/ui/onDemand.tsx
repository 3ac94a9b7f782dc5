import { useQuery } from '@tanstack/react-query';
import type { ComponentType } from 'react';

/** As React's `lazy`, but without Suspense, which holds back what has loaded until 300 ms have passed. */
export function onDemand<Props extends object>(name: string, load: () => Promise<{ default: ComponentType<Props> }>) {
  const options = { queryKey: ['component', name], queryFn: async () => (await load()).default };
  // biome-ignore lint/correctness/noComponentHookFactories: it is called once for each component, as its module loads.
  return function OnDemand(props: Props) {
    const { data: Component } = useQuery({ ...options, gcTime: Infinity, throwOnError: true });
    return Component && <Component {...props} />;
  };
}
