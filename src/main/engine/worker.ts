// The entry of a worker process.
import { indexingJobs } from '../indexing/jobs.ts';
import type { Module } from '../modules/module.ts';
import { serveJobs } from '../workers/serveJobs.ts';
import { describers, modules } from './modules.ts';

const jobsOfModules = await Promise.all(modules.map((module: Module) => module.jobs?.()));
serveJobs(Object.assign(indexingJobs(describers), ...jobsOfModules));
