import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { WorkerLost, WorkerProcess } from '../../src/main/workers/workerProcess.ts';
import { TesseraError } from '../../src/shared/errors.ts';

function startWorker(lowPriority = false) {
  const worker = new WorkerProcess({
    nodePath: process.execPath,
    script: join(import.meta.dirname, 'sampleWorker.ts'),
    lowPriority,
  });
  onTestFinished(() => worker.stop());
  return worker;
}

test('JSON and bytes go both ways, and each job gets its own reports before its answer', async () => {
  const worker = startWorker();
  const inputs = [{ bytes: Uint8Array.of(9, 0, 255, 7).subarray(1, 3) }, 'text'];
  const reports: unknown[][] = [[], []];
  const answers = inputs.map((input, job) =>
    worker.run('echo', input, { onReport: (report) => reports[job].push(report) }),
  );
  expect(await Promise.all(answers)).toEqual(inputs);
  expect(reports).toEqual(inputs.map((input) => [input]));
  expect(await worker.run('echo', undefined)).toBeUndefined();
});

test('errors keep their kind and code, and the worker goes on', async () => {
  const worker = startWorker();
  const [system, own, unsendable] = await Promise.all(
    ['readMissingFile', 'refuse', 'giveBigInt'].map(
      (job) => worker.run(job, {}).catch((error) => error) as Promise<any>,
    ),
  );
  expect([system.code, system instanceof TesseraError]).toEqual(['ENOENT', false]);
  expect([own.code, own.message, own instanceof TesseraError]).toEqual(['too-large', 'Too large.', true]);
  expect(unsendable.message).toMatch(/BigInt/);
  expect(await worker.run('echo', 1)).toBe(1);
});

test('a job that times out ends the worker, and fails the jobs beside and after it', async () => {
  const worker = startWorker();
  const jobs = [worker.run('hang', {}), worker.run('hang', {}, { timeoutMs: 1 })];
  await Promise.all(jobs.map((job) => expect(job).rejects.toThrow(WorkerLost)));
  await worker.exited;
  await expect(worker.run('echo', 1)).rejects.toThrow(WorkerLost);
});

test.runIf(existsSync('/proc/self/autogroup'))('low priority lowers the worker’s session, and no other', async () => {
  const sessionOf = (pid: unknown) => readFileSync(`/proc/${pid}/autogroup`, 'utf8');
  const own = sessionOf('self');
  const pid = await startWorker(true).run('pid', {});
  await expect.poll(() => sessionOf(pid), { timeout: 20_000 }).toMatch(/ nice 10\n$/);
  expect(sessionOf('self')).toBe(own);
});
