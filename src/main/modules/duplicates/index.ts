// Finds identical files, copies and similar shots, and settles them.
import type { Module } from '../module.ts';
import { keptTogetherTable } from './keptTogether.ts';

export const duplicates = {
  handlers: async () => (await import('./handlers.ts')).duplicatesHandlers,
  jobs: async () => (await import('./jobs.ts')).duplicatesJobs,
  tables: [keptTogetherTable],
} satisfies Module;
