import { libraryJobs } from './library.ts';
import { photoJobs } from './photo.ts';

/** All that a worker can do. The engine imports only the type. */
export const jobs = { ...libraryJobs, ...photoJobs };
export type Jobs = typeof jobs;
