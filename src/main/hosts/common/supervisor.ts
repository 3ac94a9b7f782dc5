import { setTimeout as sleep } from 'node:timers/promises';
import type { EngineEvent } from '../../../shared/contract/index.ts';
import { toErrorData } from '../../../shared/errors.ts';
import { topics } from '../../../shared/topics.ts';
import type { Engine } from '../../engine/engine.ts';
import type { HostMethods } from './engineThread.ts';
import { type Ending, startThread, type Thread } from './thread.ts';
import { sharedNumber } from './vitals.ts';

export interface SupervisorOptions {
  libraryFolder: string;
  nodePath?: string;
  trash?: (path: string) => Promise<void>;
  /** How long the engine may be unresponsive before it counts as hung. */
  hangMs?: number;
}

export interface SupervisedEngine extends Engine {
  /** Rejects if the library cannot be opened. */
  opened: Promise<void>;
}

const FIRST_PAUSE_MS = 100;
/** An engine that keeps dying is restarted no more often than this. One that lives this long starts afresh. */
const MAX_PAUSE_MS = 30_000;
const CLOSE_TIMEOUT_MS = 5000;
/** Longer than the 30 seconds that a write may wait for another process's. */
const HANG_MS = 40_000;

function restartNotice({ cause, isStuck }: Ending): string {
  const advice = isStuck ? ' If it fails again, quit Tessera and open it again.' : '';
  return `Tessera's engine stopped (${cause}) and was restarted. Your edits are safe; repeat anything that failed just now.${advice}`;
}

/** Runs the engine on a thread of its own, so that its host never waits for it, and restarts it if it dies or hangs. */
export function superviseEngine({ trash, hangMs = HANG_MS, ...options }: SupervisorOptions): SupervisedEngine {
  const listeners = new Set<(event: EngineEvent) => void>();
  const closing = new AbortController();
  const threadOptions = { ...options, hostHasTrash: trash !== undefined, lockHolder: sharedNumber() };
  const host: HostMethods = {
    emit(event) {
      for (const listener of listeners) {
        try {
          listener(event);
        } catch (error) {
          console.error(error);
        }
      }
    },
    trash: (path) => trash?.(path),
  };
  let pauseMs = FIRST_PAUSE_MS;
  let thread = start();

  async function start(): Promise<Thread> {
    const started = await startThread(threadOptions, host, hangMs);
    const startedAt = Date.now();
    void started.ended.then((ending) => {
      if (Date.now() - startedAt > MAX_PAUSE_MS) pauseMs = FIRST_PAUSE_MS;
      // If it was only one very slow step, a later try gets the time that it needs.
      if (ending.hung) hangMs *= 2;
      restart(ending);
    });
    return started;
  }

  function restart(ending: Ending): void {
    if (closing.signal.aborted) return;
    thread = sleep(pauseMs, undefined, { signal: closing.signal }).then(start);
    pauseMs = Math.min(pauseMs * 4, MAX_PAUSE_MS);
    thread.then(
      () => {
        host.emit({ type: 'notice', message: restartNotice(ending) });
        host.emit({ type: 'changed', topics: [...topics] });
      },
      (error) => {
        if (closing.signal.aborted) return;
        host.emit({ type: 'notice', message: `Tessera's engine could not restart. ${toErrorData(error).message}` });
        restart(ending);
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
      await Promise.race([closed, sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
      await running?.stop();
    },
  };
}
