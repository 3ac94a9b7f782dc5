import { type ChildProcess, spawn } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { type ErrorCode, TesseraError } from '../../shared/errors.ts';
import { decode, encode, type Reply } from './messages.ts';

export interface WorkerSetup {
  /** A real Node. sharp and the model runtime are not safe in Electron's. */
  nodePath: string;
  script: string;
  /** Leaves the processor to the window whenever that wants it. */
  lowPriority?: boolean;
}

export interface JobOptions {
  /** After this long the worker counts as hung, and is killed. */
  timeoutMs?: number;
  onReport?(report: never): void;
}

/** The worker died or hung while it had the job, which may or may not be the job's fault. */
export class WorkerLost extends Error {}

interface Running extends JobOptions {
  resolve(output: unknown): void;
  reject(error: Error): void;
  timer?: NodeJS.Timeout;
}

const DEFAULT_TIMEOUT_MS = 120_000;
const STDERR_KEPT = 600;

function lowerPriority(pid: number): void {
  try {
    setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // It is lower already, or has died, which its exit reports.
  }
}

export class WorkerProcess {
  readonly exited: Promise<void>;
  readonly #child: ChildProcess;
  readonly #running = new Map<number, Running>();
  #nextId = 0;
  #ready = false;
  #ending: Error | undefined;
  #stderr = '';

  constructor({ nodePath, script, lowPriority }: WorkerSetup) {
    // Not `fork`, which Electron disables in an installed app.
    this.#child = spawn(nodePath, [script], { stdio: ['ignore', 'ignore', 'pipe', 'ipc'], windowsHide: true });
    this.#child.on('message', (text) => this.#receive(decode<Reply>(text)));
    this.#child.stderr?.on('data', (text) => {
      this.#stderr = (this.#stderr + text).slice(-STDERR_KEPT);
    });
    this.exited = new Promise((resolve) => {
      const end = (cause: string) => {
        this.#failAll(this.#whyLost(cause));
        resolve();
      };
      this.#child.on('exit', (code, signal) => end(signal ?? `exit code ${code}`));
      this.#child.on('error', (error) => end(error.message));
    });
    if (lowPriority && this.#child.pid) lowerPriority(this.#child.pid);
  }

  get alive(): boolean {
    return this.#ending === undefined;
  }

  run(job: string, input: unknown, options: JobOptions = {}): Promise<unknown> {
    const { promise, resolve, reject } = Promise.withResolvers();
    const { timeoutMs = DEFAULT_TIMEOUT_MS } = options;
    const hung = () => this.stop(new WorkerLost(`it took more than ${Math.round(timeoutMs / 1000)} seconds`));
    const id = this.#nextId++;
    const timer = Number.isFinite(timeoutMs) ? setTimeout(hung, timeoutMs) : undefined;
    this.#running.set(id, { ...options, resolve, reject, timer });
    // A failed send means that the worker has died, which its exit reports.
    this.#child.send?.(encode({ id, job, input }), () => {});
    return promise;
  }

  /** Jobs under way fail with `reason`. */
  stop(reason: Error = new TesseraError('engine-stopped', 'Tessera is closing.')): Promise<void> {
    const idle = this.#ready && this.#running.size === 0 && this.#child.connected;
    this.#failAll(reason);
    // An idle worker gets to end its own children. A busy one may be deaf to anything but a kill.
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
    for (const job of this.#running.values()) {
      clearTimeout(job.timer);
      job.reject(this.#ending);
    }
    this.#running.clear();
  }

  #receive(reply: Reply): void {
    if (reply.type === 'ready') {
      this.#ready = true;
      return;
    }
    const job = this.#running.get(reply.id);
    if (!job) return;
    if (reply.type === 'report') {
      job.onReport?.(reply.report as never);
      return;
    }
    clearTimeout(job.timer);
    this.#running.delete(reply.id);
    if (reply.type === 'done') job.resolve(reply.output);
    else if (reply.isTessera) job.reject(new TesseraError(reply.code as ErrorCode, reply.message));
    else job.reject(Object.assign(new Error(reply.message), { code: reply.code }));
  }
}
