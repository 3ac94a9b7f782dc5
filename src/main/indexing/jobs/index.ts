import { duplicatesJobs } from './duplicates.ts';
import { libraryJobs } from './library.ts';
import { modelsJobs } from './models.ts';
import { photoJobs } from './photo.ts';
import { spatialJobs } from './spatial.ts';

/** All that a worker can do. The engine imports only the type. */
export const jobs = { ...duplicatesJobs, ...modelsJobs, ...spatialJobs, ...libraryJobs, ...photoJobs };
export type Jobs = typeof jobs;
