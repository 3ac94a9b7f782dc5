// Picks and rejects photos, and stacks bursts and brackets.
import type { Module } from '../module.ts';
import { BurstsStage } from './stage.ts';

export const culling = {
  handlers: async () => (await import('./handlers.ts')).cullingHandlers,
  jobs: async () => (await import('./jobs.ts')).cullingJobs,
  stage: (setup) => new BurstsStage(setup),
  tables: [
    { name: 'stars_before_rejection', holds: 'decisions' },
    { name: 'manual_stacks', holds: 'decisions' },
    { name: 'stack_covers', holds: 'decisions' },
    { name: 'burst_frames', holds: 'bookkeeping' },
    { name: 'stale_burst_days', holds: 'bookkeeping' },
  ],
} satisfies Module;
