// Finds faces, groups them into people, and keeps what the user says of them.
import type { Module } from '../module.ts';
import { facesDescriber } from './describer.ts';
import { peopleTables } from './table.ts';

export const people = {
  handlers: async () => (await import('./handlers.ts')).peopleHandlers,
  upkeep: async () => (await import('./upkeep.ts')).peopleUpkeep,
  afterIndexing: async (context) => context.shared((await import('./upkeep.ts')).peopleUpkeep)(),
  jobs: async () => (await import('./jobs.ts')).peopleJobs,
  tables: peopleTables,
  describers: [facesDescriber],
} satisfies Module;

export { noteRegionsWritten, regionsToWrite } from './exportRegions.ts';
export { frameOf } from './faces.ts';
export { carryOver, type Frame } from './geometry.ts';

// Loaded on use, as the handlers are.
export const faceLikeness: typeof import('./likeness.ts').faceLikeness = async (...input) =>
  (await import('./likeness.ts')).faceLikeness(...input);

export const facePicture: typeof import('./facePictures.ts').facePicture = async (...input) =>
  (await import('./facePictures.ts')).facePicture(...input);
