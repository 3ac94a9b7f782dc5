// The engine's thread from its start to its exit, as its host sees it.
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { type Channel, openChannel } from '../../../shared/channel.ts';
import { TesseraError, toErrorData } from '../../../shared/errors.ts';
import type { HostMethods, ThreadMethods, ThreadOptions } from './engineThread.ts';
import { packageFile } from './installedFiles.ts';
import { newVitals, watchVitals } from './vitals.ts';

/** Why a thread is of no more use. One that `isStuck` could not be stopped, and may still hold the database. */
export type Ending = { cause: string; hung: boolean; isStuck: boolean };

export interface Thread {
  channel: Channel<ThreadMethods>;
  ended: Promise<Ending>;
  stop(): Promise<unknown>;
}

/** Left alone, V8 grows its nursery by over 100 MB during one search for duplicates, and keeps it. */
const HEAP_LIMITS = { maxYoungGenerationSizeMb: 24 };
const STOP_TIMEOUT_MS = 2000;

/**
 * Returns whether the thread has ended. One that is stuck in native code ends only when that returns, and runs
 * nothing more. Node would wait for it at exit, so the process then has to kill itself.
 */
async function terminate(worker: Worker): Promise<boolean> {
  const exited = worker.terminate().then(() => true);
  if (await Promise.race([exited, sleep(STOP_TIMEOUT_MS, false, { ref: false })])) return true;
  const leave = () => process.kill(process.pid, 'SIGKILL');
  process.once('exit', leave);
  void exited.then(() => process.off('exit', leave));
  worker.unref();
  return false;
}

/** Answers once the library is open. Only from then on is it watched, since a migration may take any time. */
export async function startThread(
  options: Omit<ThreadOptions, 'vitals'>,
  host: HostMethods,
  hangMs: number,
): Promise<Thread> {
  const worker = new Worker(packageFile('out/main/engineThread.js'), { resourceLimits: HEAP_LIMITS });
  const { threadId } = worker;
  const channel = openChannel<ThreadMethods>(worker, host);
  const vitals = newVitals();
  const ended = Promise.withResolvers<Ending>();
  let [cause, hung] = ['it ended without a reason', false];
  let stopping: Promise<boolean> | undefined;

  const failCalls = () =>
    channel.cut(
      new TesseraError('engine-stopped', `Tessera's engine stopped before it finished (${cause}). Try again.`),
    );
  async function stop(): Promise<void> {
    failCalls();
    stopping ??= terminate(worker);
    const isStuck = !(await stopping);
    ended.resolve({ cause, hung, isStuck });
  }

  worker.on('error', (error) => {
    cause = toErrorData(error).message;
    console.error(error);
  });
  worker.on('exit', () => {
    Atomics.compareExchange(options.lockHolder, 0, threadId, 0);
    failCalls();
    ended.resolve({ cause, hung, isStuck: false });
  });
  try {
    await channel.invoke('open', { ...options, vitals });
  } catch (error) {
    await stop();
    throw error;
  }
  const endWatch = watchVitals(vitals, hangMs, () => {
    [cause, hung] = ['it was not responding', true];
    void stop();
  });
  return { channel, ended: ended.promise.finally(endWatch), stop };
}
