// Starting a worker costs more than most tests' pictures do, so the libraries of one test file pass theirs on.
import type { Worker } from '../../src/main/workers/pool.ts';
import { WorkerProcess, type WorkerSetup } from '../../src/main/workers/workerProcess.ts';

/** Idle workers, with all that they were started with. They end with this process. */
const spares = new Map<WorkerProcess, string>();

function take(setup: WorkerSetup, origin: string) {
  const [worker = new WorkerProcess(setup)] =
    spares.entries().find(([spare, its]) => spare.alive && its === origin) ?? [];
  spares.delete(worker);
  return worker;
}

/** A real worker, for one pool at a time. If it is stopped at work it dies, as it does in the app. */
export function borrowWorker(setup: WorkerSetup): Worker {
  const origin = JSON.stringify([setup.nodePath, setup.lowPriority ?? false, process.env, process.geteuid?.()]);
  const worker = take(setup, origin);
  let jobs = 0;
  let isReturned = false;
  return {
    get alive() {
      return !isReturned && worker.alive;
    },
    run(...job) {
      jobs++;
      return worker.run(...job).finally(() => jobs--);
    },
    async stop() {
      if (isReturned) return;
      if (jobs > 0 || !worker.alive) return worker.stop();
      isReturned = true;
      spares.set(worker, origin);
    },
  };
}

/** For a restart, after which no worker may remember anything. */
export async function endSpareWorkers() {
  await Promise.all(spares.keys().map((worker) => worker.stop()));
  spares.clear();
}
