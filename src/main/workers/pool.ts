import { TesseraError } from '../../shared/errors.ts';
import type { Jobs } from './jobs.ts';
import { type JobOptions, WorkerLost, WorkerProcess, type WorkerSetup } from './workerProcess.ts';

export type Worker = Pick<WorkerProcess, 'alive' | 'run' | 'stop'>;

export interface PoolSetup extends WorkerSetup {
  processes: number;
  /** A second job keeps the processor busy while the first waits for the disk or for its answer to be read. */
  jobsEach: number;
  /** An idle worker ends after this long, which frees its decoders and models. */
  idleMs: number;
  timeoutMs?: number;
  /** By default, each worker is a new process. */
  getWorker?(setup: WorkerSetup): Worker;
}

interface Queued {
  job: string;
  input: unknown;
  options: JobOptions;
  /** Set for a second try, which has a worker to itself, so that a crash can be attributed to it. */
  alone: boolean;
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

interface Member {
  worker: Worker;
  load: number;
  idleTimer?: NodeJS.Timeout;
}

/** Worker processes, started as work arrives. A job that crashes or hangs one twice fails, and only that job. */
export class Pool {
  readonly capacity: number;
  readonly #setup: PoolSetup;
  readonly #queue: Queued[] = [];
  #members: Member[] = [];
  #closed = false;

  constructor(setup: PoolSetup) {
    this.#setup = setup;
    this.capacity = setup.processes * setup.jobsEach;
  }

  run<Name extends keyof Jobs>(
    job: Name,
    input: Parameters<Jobs[Name]>[0],
    options: JobOptions = {},
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    const { promise, resolve, reject } = Promise.withResolvers();
    this.#queue.push({
      job,
      input,
      options: { timeoutMs: this.#setup.timeoutMs, ...options },
      alone: false,
      resolve,
      reject,
    });
    this.#dispatch();
    return promise as Promise<Awaited<ReturnType<Jobs[Name]>>>;
  }

  /** Starts every process now, for a caller that will soon need them all and has other work to do first. */
  warmUp(): void {
    this.#members = this.#members.filter(({ worker }) => worker.alive);
    while (!this.#closed && this.#members.length < this.#setup.processes) {
      const member = this.#newMember();
      this.#members.push(member);
      this.#endWhenIdle(member);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#dispatch();
    for (const { idleTimer } of this.#members) clearTimeout(idleTimer);
    await Promise.all(this.#members.map(({ worker }) => worker.stop()));
  }

  #dispatch(): void {
    if (this.#closed) {
      for (const { reject } of this.#queue.splice(0)) reject(new TesseraError('engine-stopped', 'Tessera is closing.'));
    }
    while (this.#queue.length > 0) {
      const member = this.#memberWithRoom(this.#weight(this.#queue[0]));
      if (!member) return;
      void this.#runOn(member, this.#queue.shift() as Queued);
    }
  }

  #newMember(): Member {
    return { worker: this.#setup.getWorker?.(this.#setup) ?? new WorkerProcess(this.#setup), load: 0 };
  }

  #weight(queued: Queued): number {
    return queued.alone ? this.#setup.jobsEach : 1;
  }

  #memberWithRoom(weight: number): Member | undefined {
    this.#members = this.#members.filter(({ worker }) => worker.alive).sort((a, b) => a.load - b.load);
    if (this.#members[0]?.load !== 0 && this.#members.length < this.#setup.processes) {
      this.#members.unshift(this.#newMember());
    }
    return this.#members[0].load + weight <= this.#setup.jobsEach ? this.#members[0] : undefined;
  }

  async #runOn(member: Member, queued: Queued): Promise<void> {
    const weight = this.#weight(queued);
    clearTimeout(member.idleTimer);
    member.load += weight;
    try {
      queued.resolve(await member.worker.run(queued.job, queued.input, queued.options));
    } catch (error) {
      if (queued.options.signal?.aborted) queued.reject(queued.options.signal.reason);
      else if (!(error instanceof WorkerLost)) queued.reject(error);
      else if (!queued.alone) this.#queue.unshift({ ...queued, alone: true });
      else queued.reject(new TesseraError('unreadable', `The file could not be read: ${error.message}.`));
    }
    member.load -= weight;
    if (member.load === 0 && member.worker.alive) this.#endWhenIdle(member);
    this.#dispatch();
  }

  #endWhenIdle(member: Member): void {
    // A worker that dies while idle leaves the pool with its timer, which must not keep the process alive.
    member.idleTimer = setTimeout(() => member.worker.stop(), this.#setup.idleMs).unref();
  }
}
