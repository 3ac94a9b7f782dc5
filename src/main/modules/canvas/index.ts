// Finds photos by colours, by a painted sketch, or by parts of photos composed on a canvas.

import type { Module } from '../module.ts';
import { insideVideos } from '../moments/index.ts';

export const canvas = {
  handlers: async () => insideVideos((await import('./handlers.ts')).canvasHandlers),
  jobs: async () => (await import('./jobs.ts')).canvasJobs,
} satisfies Module;
