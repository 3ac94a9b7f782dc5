// Groups untagged photos into piles by subject, and suggests a name for each.
import { pilesCalls } from '../../../shared/contract/piles.ts';
import type { Module } from '../module.ts';
import { printDescriber } from './describers.ts';

export const piles = {
  calls: pilesCalls,
  handlers: async () => (await import('./handlers.ts')).pilesHandlers,
  jobs: async () => (await import('./jobs.ts')).pilesJobs,
  describers: [printDescriber],
} satisfies Module;
