import { randomUUID } from 'node:crypto';
import type { EngineEvent } from '../../shared/contract/index.ts';
import type { Task, tasksCalls } from '../../shared/contract/tasks.ts';
import { TesseraError } from '../../shared/errors.ts';
import type { EngineContext, HandlersOf, RunningTask } from '../modules/context.ts';

const PROGRESS_EVERY_MS = 100;
/** A window may ask for the answer of a task that has ended since it was listed. */
const MAX_ENDED = 10;

/** Runs the calls that the contract declares as tasks. They outlive the window that began them. */
class Tasks {
  readonly #emit: (event: EngineEvent) => void;
  readonly #running = new Map<string, { task: Task; controller: AbortController }>();
  readonly #answers = new Map<string, Promise<object>>();

  constructor(emit: (event: EngineEvent) => void) {
    this.#emit = emit;
  }

  list(): Task[] {
    return Array.from(this.#running.values(), ({ task }) => ({ ...task }));
  }

  run(call: string, id: string = randomUUID(), work: (task: RunningTask) => unknown): Promise<object> {
    if (this.#running.has(id)) throw new TesseraError('conflict', `A task named “${id}” is already running.`);
    const task: Task = { id, call, done: 0, total: 0, cancelling: false };
    const controller = new AbortController();
    this.#running.set(id, { task, controller });

    let publishedAt = Number.NEGATIVE_INFINITY;
    const report = (done: number, total: number) => {
      Object.assign(task, { done, total });
      if (done < total && performance.now() - publishedAt < PROGRESS_EVERY_MS) return;
      publishedAt = performance.now();
      this.#publish(task);
    };
    const answer = (async () => {
      try {
        this.#publish(task);
        const output = (await work({ signal: controller.signal, report })) as object;
        return task.cancelling && task.done < task.total ? { ...output, cancelled: true } : output;
      } finally {
        this.#running.delete(id);
      }
    })();

    const ended = [...this.#answers.keys()].filter((other) => !this.#running.has(other));
    for (const other of ended.slice(0, -MAX_ENDED)) this.#answers.delete(other);
    this.#answers.set(id, answer);
    return answer;
  }

  cancel(id: string): void {
    const running = this.#running.get(id);
    if (!running || running.task.cancelling) return;
    running.task.cancelling = true;
    running.controller.abort();
    this.#publish(running.task);
  }

  wait(id: string): Promise<object> {
    const answer = this.#answers.get(id);
    if (!answer) throw new TesseraError('not-found', `There is no task named “${id}”.`);
    return answer;
  }

  /** Cancels them all, and waits for their steps under way. */
  async close(): Promise<void> {
    for (const id of this.#running.keys()) this.cancel(id);
    await Promise.allSettled(this.#answers.values());
  }

  #publish(task: Task): void {
    this.#emit({ type: 'task', task: { ...task } });
  }
}

export const tasksOf = ({ emit }: EngineContext) => new Tasks(emit);

export function tasksHandlers(context: EngineContext): HandlersOf<typeof tasksCalls> {
  const tasks = context.shared(tasksOf);
  return {
    'tasks.list': () => tasks.list(),
    'tasks.cancel': ({ id }) => tasks.cancel(id),
    'tasks.wait': ({ id }) => tasks.wait(id),
  };
}
