import { writeFile } from 'node:fs/promises';
import { constants, setPriority } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';

const NICENESS = constants.priority.PRIORITY_BELOW_NORMAL;
/** Linux lets the whole system renice ten sessions a second. */
const RETRY_MS = 110;

/**
 * Linux shares the processor evenly among sessions, and weighs niceness only within one ("autogroup" in sched(7)).
 * To yield to other programs too, such as the browser, a process needs a session of its own to make nice.
 */
export const needsOwnSession = process.platform === 'linux';

async function lowerSession(pid: number, isRunning: () => boolean): Promise<void> {
  while (isRunning()) {
    try {
      return await writeFile(`/proc/${pid}/autogroup`, String(NICENESS));
    } catch (error) {
      // Otherwise the kernel has no such groups, or the process has died.
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') return;
    }
    await sleep(RETRY_MS, undefined, { ref: false });
  }
}

/** The child must have been started `detached` if `needsOwnSession`, or this would slow its parent's session. */
export function lowerPriority(pid: number, isRunning: () => boolean): void {
  try {
    setPriority(pid, NICENESS);
  } catch {
    // It is lower already, or has died, which its exit reports.
  }
  if (needsOwnSession) void lowerSession(pid, isRunning);
}
