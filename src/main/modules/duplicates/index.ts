// Finds identical files, copies and similar shots, and settles them.
import { duplicatesCalls } from '../../../shared/contract/duplicates.ts';
import type { Module } from '../module.ts';
import { keptTogetherTable } from './keptTogether.ts';

export const duplicates = {
  calls: duplicatesCalls,
  handlers: async () => (await import('./handlers.ts')).duplicatesHandlers,
  jobs: async () => (await import('./jobs.ts')).duplicatesJobs,
  tables: [keptTogetherTable],
} satisfies Module;
