// Groups untagged photos into piles by subject, and suggests a name for each.
import type { Module } from '../module.ts';
import { printDescriber } from './describers.ts';

export const piles = {
  handlers: async () => (await import('./handlers.ts')).pilesHandlers,
  jobs: async () => (await import('./jobs.ts')).pilesJobs,
  describers: [printDescriber],
} satisfies Module;
