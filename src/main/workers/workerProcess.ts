import { type ChildProcess, spawn } from 'node:child_process';
import { type Channel, openChannel } from '../../shared/channel.ts';
import { TesseraError } from '../../shared/errors.ts';
import { jsonPort } from './jsonPort.ts';
import { lowerPriority, needsOwnSession } from './priority.ts';
import type { ParentMethods, WorkerMethods } from './serveJobs.ts';

export interface WorkerSetup {
  /** A real Node. sharp and the model runtime are not safe in Electron's. */
  nodePath: string;
  script: string;
  /** Leaves the processor to the window whenever that wants it. */
  lowPriority?: boolean;
}

export interface JobOptions {
  /** After this long without a report the worker counts as hung, and is killed. */
  timeoutMs?: number;
  onReport?(report: never): void;
  /** Ends the job by ending its worker, whose other jobs are then tried again. */
  signal?: AbortSignal;
}

/** The worker died or hung while it had the job, which may or may not be the job's fault. */
export class WorkerLost extends Error {}

/** There is a worker for each core already. Collecting on other threads takes a seventh of their time. */
const NODE_FLAGS = ['--single-threaded-gc'];
const DEFAULT_TIMEOUT_MS = 120_000;
const MAX_STDERR_LENGTH = 600;

export class WorkerProcess {
  readonly exited: Promise<void>;
  readonly #child: ChildProcess;
  readonly #channel: Channel<WorkerMethods>;
  readonly #running = new Map<number, JobOptions & { timer?: NodeJS.Timeout }>();
  #nextId = 0;
  #ready = false;
  #ending: Error | undefined;
  #stderr = '';

  constructor({ nodePath, script, lowPriority }: WorkerSetup) {
    // Not `fork`, which Electron disables in an installed app.
    this.#child = spawn(nodePath, [...NODE_FLAGS, script], {
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      windowsHide: true,
      detached: lowPriority && needsOwnSession,
    });
    const methods: ParentMethods = {
      ready: () => {
        this.#ready = true;
      },
      report: (jobId, report) => {
        const job = this.alive ? this.#running.get(jobId) : undefined;
        job?.timer?.refresh();
        job?.onReport?.(report as never);
      },
    };
    // A failed send means that the worker has died, which its exit reports.
    this.#channel = openChannel(jsonPort(this.#child), methods);
    this.#child.stderr?.on('data', (text) => {
      this.#stderr = (this.#stderr + text).slice(-MAX_STDERR_LENGTH);
    });
    this.exited = new Promise((resolve) => {
      const end = (cause: string) => {
        this.#failAll(this.#whyLost(cause));
        resolve();
      };
      this.#child.on('exit', (code, signal) => end(signal ?? `exit code ${code}`));
      this.#child.on('error', (error) => end(error.message));
    });
    if (lowPriority && this.#child.pid) lowerPriority(this.#child.pid, () => this.alive);
  }

  get alive(): boolean {
    return this.#ending === undefined;
  }

  async run(job: string, input: unknown, options: JobOptions = {}): Promise<unknown> {
    const { timeoutMs = DEFAULT_TIMEOUT_MS, signal } = options;
    signal?.throwIfAborted();
    const abort = () => this.stop(new WorkerLost('another job was stopped'));
    signal?.addEventListener('abort', abort);
    const hung = () => this.stop(new WorkerLost(`it took more than ${Math.round(timeoutMs / 1000)} seconds`));
    const jobId = this.#nextId++;
    const timer = Number.isFinite(timeoutMs) ? setTimeout(hung, timeoutMs) : undefined;
    this.#running.set(jobId, { ...options, timer });
    try {
      return await this.#channel.invoke('run', { jobId, job, input });
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
      this.#running.delete(jobId);
    }
  }

  /** Jobs under way fail with `reason`. */
  stop(reason: Error = new TesseraError('engine-stopped', 'Tessera is closing.')): Promise<void> {
    const idle = this.#ready && this.#running.size === 0 && this.#child.connected;
    this.#failAll(reason);
    // An idle worker gets to end its own children. A busy one may respond to nothing but SIGKILL.
    if (idle) this.#child.disconnect();
    else this.#child.kill('SIGKILL');
    return this.exited;
  }

  #whyLost(cause: string): Error {
    if (this.#ready || cause === 'SIGKILL') return new WorkerLost(`the reader crashed with ${cause}`);
    const detail = /^.*Error.*$/m.exec(this.#stderr)?.[0] ?? cause;
    return new TesseraError(
      'engine-stopped',
      `Tessera’s picture reader could not start (${detail}). Install Tessera again.`,
    );
  }

  #failAll(reason: Error): void {
    this.#ending ??= reason;
    this.#channel.cut(this.#ending);
  }
}
