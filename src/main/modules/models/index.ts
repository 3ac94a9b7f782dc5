// Installs the learned models, and describes photos with them.
import { modelsCalls } from '../../../shared/contract/models.ts';
import type { Module } from '../module.ts';
import { learnedDescribers } from './describers.ts';

export const models = {
  calls: modelsCalls,
  handlers: async () => (await import('./handlers.ts')).modelsHandlers,
  jobs: async () => (await import('./jobs.ts')).modelsJobs,
  describers: learnedDescribers,
} satisfies Module;
