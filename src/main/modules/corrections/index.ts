// Corrects a photo's orientation, date, place, texts and label, without touching its file.
import type { Module } from '../module.ts';
import { correctionsTable, revertedTable } from './tables.ts';

export const corrections = {
  handlers: async () => (await import('./handlers.ts')).correctionsHandlers,
  jobs: async () => (await import('./jobs.ts')).correctionsJobs,
  tables: [correctionsTable, revertedTable],
} satisfies Module;
