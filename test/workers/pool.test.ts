import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Pool } from '../../src/main/workers/pool.ts';
import { WorkerProcess } from '../../src/main/workers/workerProcess.ts';

test('a worker that died while idle does not keep a finished command from ending', async () => {
  const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;
  const worker = { nodePath: process.execPath, script: join(import.meta.dirname, 'sampleWorker.ts') };
  const first = new WorkerProcess(worker);
  const unused = [first];
  const getWorker = () => unused.pop() ?? new WorkerProcess(worker);
  const pool = new Pool({ ...worker, processes: 1, jobsEach: 1, idleMs: 300_000, getWorker });
  onTestFinished(() => pool.close());

  // Within one turn, so that no timer of the test runner comes or goes.
  const before = timers();
  pool.warmUp();
  const exited = first.stop();
  pool.warmUp();
  const closed = pool.close();
  expect(timers()).toBe(before);
  await Promise.all([exited, closed]);
});
