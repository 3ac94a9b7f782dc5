import { duplicatesJobs } from '../../modules/duplicates/jobs.ts';
import { modelsJobs } from '../../modules/models/jobs.ts';
import { spatialJobs } from '../../modules/regions/jobs.ts';
import { photoJobs } from '../jobs.ts';
import { libraryJobs } from './library.ts';

/** All that a worker can do. The engine imports only the type. */
export const jobs = { ...duplicatesJobs, ...modelsJobs, ...spatialJobs, ...libraryJobs, ...photoJobs };
export type Jobs = typeof jobs;
