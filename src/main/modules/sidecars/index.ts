// Writes ratings, tags, named faces and corrections to XMP sidecars.
import type { Module } from '../module.ts';

export const sidecars = {
  handlers: async () => (await import('./handlers.ts')).sidecarsHandlers,
  upkeep: async () => (await import('./writer.ts')).sidecarWriter,
  jobs: async () => (await import('./jobs.ts')).sidecarsJobs,
  tables: [{ name: 'stale_sidecars', holds: 'bookkeeping' }],
} satisfies Module;

export { noteAllSidecarsStale } from './staleSidecars.ts';
