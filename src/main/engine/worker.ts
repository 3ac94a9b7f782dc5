// The entry of a worker process.
import { indexingJobs } from '../indexing/jobs.ts';
import type { Module } from '../modules/module.ts';
import { serveJobs } from '../workers/serveJobs.ts';
import { describers, modules } from './modules.ts';

// Most workers only index, and start sooner without the modules' jobs.
serveJobs(indexingJobs(describers), async () =>
  Object.assign({}, ...(await Promise.all(modules.map((module: Module) => module.jobs?.())))),
);
