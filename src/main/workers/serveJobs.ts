import { openChannel } from '../../shared/channel.ts';
import type { JobSet } from './jobs.ts';
import { jsonPort } from './jsonPort.ts';

export type WorkerMethods = { run(request: { jobId: number; job: string; input: unknown }): unknown };
export type ParentMethods = { ready(): void; report(jobId: number, report: unknown): void };

/** Makes this process a worker. It ends when its parent does, however that ends. `loadOthers` has the jobs that `jobs` lacks. */
export function serveJobs(jobs: JobSet, loadOthers?: () => Promise<JobSet>): void {
  const exit = () => process.exit();
  process.on('disconnect', exit);
  // Ctrl-C reaches the whole process group. The parent decides what it means.
  process.on('SIGINT', () => {});
  const methods: WorkerMethods = {
    async run({ jobId, job, input }) {
      if (!jobs[job]) Object.assign(jobs, await loadOthers?.());
      return jobs[job](input as never, (report) => parent.notify('report', jobId, report));
    },
  };
  const parent = openChannel<ParentMethods>(jsonPort(process, exit), methods);
  parent.notify('ready');
}
