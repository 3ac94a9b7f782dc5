import type { SortRequest } from './sorting.ts';

export const pilesJobs = {
  findPiles: async (request: SortRequest) => (await import('./sorting.ts')).findPiles(request),
  splitPile: async (request: SortRequest) => (await import('./sorting.ts')).splitInTwo(request),
  rankCovers: async (request: SortRequest & { covers: number[] }) => (await import('./sorting.ts')).rankCovers(request),
};

type PilesJobs = typeof pilesJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends PilesJobs {}
}
