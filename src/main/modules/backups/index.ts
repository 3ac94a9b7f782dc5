// Backups, restore, and the JSON export of all that the user made.
import { backupsCalls } from '../../../shared/contract/backups.ts';
import type { Module } from '../module.ts';

export const backups = {
  calls: backupsCalls,
  handlers: async () => (await import('./handlers.ts')).backupsHandlers,
  upkeep: async () => (await import('./housekeeping.ts')).startHousekeeping,
  jobs: async () => (await import('./jobs.ts')).backupsJobs,
} satisfies Module;
