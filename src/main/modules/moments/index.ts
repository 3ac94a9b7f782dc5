// Lets searches look inside videos, and takes single frames from them.
import type { Module } from '../module.ts';
import { MomentsStage } from './stage.ts';

export const moments = {
  handlers: async () => (await import('./handlers.ts')).momentsHandlers,
  jobs: async () => (await import('./jobs.ts')).momentsJobs,
  stage: (setup) => new MomentsStage(setup),
} satisfies Module;

export { insideVideos } from './search.ts';
