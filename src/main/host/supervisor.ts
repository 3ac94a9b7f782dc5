import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { EngineEvent } from '../../shared/contract/index.ts';
import { TesseraError, toErrorData } from '../../shared/errors.ts';
import { topics } from '../../shared/topics.ts';
import type { Engine } from '../engine/engine.ts';
import { type Channel, openChannel } from './channel.ts';
import type { HostMethods, ThreadMethods } from './engineThread.ts';
import { packageFile } from './places.ts';

export interface SupervisorOptions {
  libraryFolder: string;
  nodePath?: string;
  trash?: (path: string) => Promise<void>;
}

export interface SupervisedEngine extends Engine {
  /** Rejects if the library cannot be opened. */
  opened: Promise<void>;
}

type Thread = { worker: Worker; channel: Channel<ThreadMethods> };

const FIRST_PAUSE_MS = 100;
/** An engine that keeps dying is restarted no more often than this. One that lives this long starts afresh. */
const LONGEST_PAUSE_MS = 30_000;
const CLOSING_LIMIT_MS = 5000;
/** Left alone, V8 grows its nursery by over 100 MB during one search for duplicates, and keeps it. */
const HEAP_LIMITS = { maxYoungGenerationSizeMb: 24 };

/** Runs the engine on a thread of its own, so that its host never waits for it, and restarts it if it dies. */
export function superviseEngine({ trash, ...options }: SupervisorOptions): SupervisedEngine {
  const listeners = new Set<(event: EngineEvent) => void>();
  const closing = new AbortController();
  const host: HostMethods = {
    emit(event) {
      for (const listener of listeners) listener(event);
    },
    trash: (path) => trash?.(path),
  };
  let pauseMs = FIRST_PAUSE_MS;
  let thread = start();

  async function start(): Promise<Thread> {
    const worker = new Worker(packageFile('out/main/engineThread.js'), { resourceLimits: HEAP_LIMITS });
    const channel = openChannel<ThreadMethods>(worker, host);
    let cause = 'it ended without a reason';
    worker.on('error', (error) => {
      cause = toErrorData(error).message;
      console.error(error);
    });
    worker.on('exit', () =>
      channel.cut(
        new TesseraError('engine-stopped', `Tessera's engine stopped before it finished (${cause}). Try again.`),
      ),
    );
    try {
      await channel.invoke('open', { ...options, hostHasTrash: trash !== undefined });
    } catch (error) {
      await worker.terminate();
      throw error;
    }
    const startedAt = Date.now();
    worker.on('exit', () => {
      if (Date.now() - startedAt > LONGEST_PAUSE_MS) pauseMs = FIRST_PAUSE_MS;
      restart(cause);
    });
    return { worker, channel };
  }

  function restart(cause: string): void {
    if (closing.signal.aborted) return;
    thread = sleep(pauseMs, undefined, { signal: closing.signal }).then(start);
    pauseMs = Math.min(pauseMs * 4, LONGEST_PAUSE_MS);
    thread.then(
      () => {
        const message = `Tessera's engine stopped (${cause}) and was restarted. Your edits are safe; repeat anything that failed just now.`;
        host.emit({ type: 'notice', message });
        host.emit({ type: 'changed', topics: [...topics] });
      },
      (error) => {
        if (closing.signal.aborted) return;
        host.emit({ type: 'notice', message: `Tessera's engine could not restart. ${toErrorData(error).message}` });
        restart(cause);
      },
    );
  }

  return {
    opened: thread.then(() => {}),
    call: async (name, input) => (await thread).channel.invoke('call', name, input) as never,
    picture: async (kind, id) => (await thread).channel.invoke('picture', kind, id),
    onEvent(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    async close() {
      closing.abort();
      const running = await thread.catch(() => undefined);
      // Every edit is already on disk, so an engine that is stuck can be stopped by force.
      const closed = running?.channel.invoke('close').catch(() => {});
      await Promise.race([closed, sleep(CLOSING_LIMIT_MS, undefined, { ref: false })]);
      await running?.worker.terminate();
    },
  };
}
