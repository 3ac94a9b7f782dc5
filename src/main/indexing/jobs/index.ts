import { libraryJobs } from './library.ts';
import { photoJobs } from './photo.ts';
import { spatialJobs } from './spatial.ts';

/** All that a worker can do. The engine imports only the type. */
export const jobs = { ...spatialJobs, ...libraryJobs, ...photoJobs };
export type Jobs = typeof jobs;
