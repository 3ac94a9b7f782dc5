// The entry of a worker process.
import { jobs } from '../indexing/jobs/index.ts';
import { serveJobs } from '../workers/serveJobs.ts';

serveJobs(jobs);
