// Backups, restore, and the JSON export of all that the user made.
import type { Module } from '../module.ts';

export const backups = {
  handlers: async () => (await import('./handlers.ts')).backupsHandlers,
  upkeep: async () => (await import('./housekeeping.ts')).startHousekeeping,
  jobs: async () => (await import('./jobs.ts')).backupsJobs,
} satisfies Module;
