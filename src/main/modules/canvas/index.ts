// Finds photos by colours, by a painted sketch, or by parts of photos composed on a canvas.

import { canvasCalls } from '../../../shared/contract/canvas.ts';
import type { Module } from '../module.ts';
import { insideVideos } from '../moments/index.ts';

export const canvas = {
  calls: canvasCalls,
  handlers: async () => insideVideos((await import('./handlers.ts')).canvasHandlers),
  jobs: async () => (await import('./jobs.ts')).canvasJobs,
} satisfies Module;
