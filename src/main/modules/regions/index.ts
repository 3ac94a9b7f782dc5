// Finds photos by a region: by layout with the Δ-distance, by pattern, or by subject.
import type { Module } from '../module.ts';
import { insideVideos } from '../moments/index.ts';
import { regionsDescribers } from './describers.ts';

export const regions = {
  handlers: async () => insideVideos((await import('./handlers.ts')).regionsHandlers),
  jobs: async () => (await import('./jobs.ts')).regionsJobs,
  describers: regionsDescribers,
} satisfies Module;

/** Loaded on use, as the handlers are. */
export const regionLikeness: typeof import('./matcher.ts').regionLikeness = async (...input) =>
  (await import('./matcher.ts')).regionLikeness(...input);

export const loadPartMatching = () => import('./partMatching.ts');
export { isColourful } from './algorithm/mosaic/colours.ts';
export { CELLS, colourOfCell, describeMosaic, SIDE } from './algorithm/mosaic/mosaic.ts';
export type { MosaicStore } from './algorithm/mosaic/store.ts';
export { inColour, scopeForLook } from './colourScope.ts';
